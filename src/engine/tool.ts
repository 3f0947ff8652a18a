import { z } from "zod";
import type { ToolSpec } from "../providers/provider.js";
import { isObject, type Json, type JsonObject } from "../support/json.js";

/** A read-only, deterministic question about a case. `View` is the case's data, without its labels. */
export interface Tool<View, Args = unknown> {
  readonly name: string;
  readonly description: string;
  readonly input: z.ZodType<Args>;
  /** Lists in the result are `Table`s, at its top level or one key down, so that they can be cut short. */
  run(args: Args, view: View): JsonObject | Promise<JsonObject>;
}

/** The tool that ends an attempt. */
export type AnswerTool<Answer = unknown> = Omit<Tool<never, Answer>, "run">;

/** Thrown by a tool whose arguments fit the schema but make no sense. The contestant is told why. */
export class ToolError extends Error {
  override readonly name = "ToolError";
}

/** Infers the type of `run`'s arguments from the schema. */
export function defineTool<View, Args>(tool: Tool<View, Args>): Tool<View> {
  return tool;
}

const specs = new WeakMap<AnswerTool, ToolSpec>();

/** The tool as a model is told of it. */
export function specOf(tool: AnswerTool): ToolSpec {
  let spec = specs.get(tool);
  if (!spec) {
    const parameters = portable(z.toJSONSchema(tool.input, { io: "input" }) as Json) as JsonObject;
    spec = { name: tool.name, description: tool.description, parameters };
    specs.set(tool, spec);
  }
  return spec;
}

/** Drops what some providers reject, and zod's bounds on every integer, which only cost tokens. */
function portable(schema: Json): Json {
  if (!isObject(schema)) return schema;
  const kept = Object.entries(schema).filter(
    ([key, value]) =>
      key !== "$schema" &&
      !(typeof value === "number" && Math.abs(value) === Number.MAX_SAFE_INTEGER),
  );
  return Object.fromEntries(kept.map(([key, value]) => [key, portable(value)]));
}
