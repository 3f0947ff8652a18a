import { unique } from "../../../../support/collections.js";
import type { Input } from "../../../../support/input/input.js";
import { maxJsonDepth } from "../../../../support/input/json.js";
import { firstLines } from "../../../../support/input/lines.js";
import { isObject, type Json, type JsonObject } from "../../../../support/json.js";
import type { FileHead } from "../format.js";

export const headLineCount = 200;

export function parseObject(line: string): JsonObject | undefined {
  if (!line.trimStart().startsWith("{")) return undefined;
  try {
    const value: unknown = JSON.parse(line);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function headOfLines(name: string, lines: string[]): FileHead {
  return {
    name,
    kind: "text",
    lines,
    objects: lines.map(parseObject).filter((object) => object !== undefined),
  };
}

export async function readHead(input: Input): Promise<FileHead> {
  const { name, kind } = input;
  if (kind !== "text") return { name, kind, lines: [], objects: [] };
  const lines = await firstLines(input, headLineCount);
  const isBlank = lines.length < headLineCount && lines.every((line) => line.trim() === "");
  return isBlank ? { name, kind: "empty", lines: [], objects: [] } : headOfLines(name, lines);
}

/** Whether a file is a JSON array, or JSON spread over lines, as opposed to one object a line. */
export function isJsonDocument({ lines }: FileHead): boolean {
  const [first = "", second = "", third = ""] = lines.filter((line) => line.trim() !== "");
  // Some exports put brackets around JSON lines, with no commas between them.
  if (first.trim() === "[" && parseObject(second) && parseObject(third)) return false;
  return /^\s*(\[\s*[{[\]]|\{\s*\n)/.test(`${first.slice(0, 100)}\n${second.slice(0, 100)}`);
}

/** A key of a JSON object, or of an object inside it. */
export interface JsonKey {
  path: string[];
  /** The path with dots. */
  name: string;
  value: Json;
}

/** The keys at every depth, each object before the keys in it. Lists are not looked into. */
export function keysOf(object: JsonObject, above: string[] = []): JsonKey[] {
  return Object.entries(object).flatMap(([key, value]) => {
    const path = [...above, key];
    const inner = isObject(value) && path.length < maxJsonDepth ? keysOf(value, path) : [];
    return [{ path, name: path.join("."), value }, ...inner];
  });
}

export function keyNames(keys: JsonKey[]): string[] {
  return unique(keys.map((key) => key.name));
}

const addressPattern = /^(\d{1,3}(\.\d{1,3}){3}|[\da-f]*(:[\da-f]*){3,}|[\da-f:]*::[\da-f:]*)$/i;

export function looksLikeAddress(cell: string): boolean {
  return addressPattern.test(cell);
}
