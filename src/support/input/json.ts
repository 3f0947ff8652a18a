import { messageOf, UserError } from "../errors.js";
import type { Json } from "../json.js";
import { mebibyte } from "./limits.js";
import type { TextInput } from "./lines.js";

export const maxJsonDepth = 64;

/** In characters. One item is held in memory whole. */
const maxItemLength = 64 * mebibyte;

export interface JsonOptions {
  /**
   * The keys that lead to the list of items, such as `["records"]`. What lies elsewhere is dropped.
   */
  within?: string[];
  /**
   * Keeps numbers as they were written, since a time in nanoseconds has more digits than a double.
   */
  numbersAsText?: boolean;
}

function notJson(name: string, error: unknown): UserError {
  if (/maxDepth/.test(messageOf(error))) {
    return new UserError(`${name} is JSON nested over ${maxJsonDepth} deep, which is the limit.`);
  }
  return new UserError(
    `${name} is damaged or cut-off JSON (${messageOf(error)}): export it again.`,
  );
}

/**
 * Streams JSON whatever its line breaks, some items at a time. The items are those of each
 * top-level array, and each other top-level value.
 */
export async function* jsonItems(
  input: TextInput,
  options: JsonOptions = {},
): AsyncGenerator<Json[]> {
  const { within = [], numbersAsText = false } = options;
  const { default: parser } = await import("stream-json/parser.js");
  const { Assembler } = await import("stream-json/assembler.js");
  const tokens = parser.asStream({
    jsonStreaming: true,
    streamValues: false,
    maxDepth: maxJsonDepth,
  });
  const assembler = new Assembler<Json>({ numberAsString: numbersAsText });
  const items: Json[] = [];

  const isInList = (): boolean =>
    assembler.depth === within.length + 1 &&
    Array.isArray(assembler.current) &&
    assembler.path.every((key, index) => key === within[index]);

  tokens.on("error", () => undefined);
  tokens.on("data", (token) => {
    assembler.consume(token);
    const value = assembler.current;
    if (isInList()) items.push(...(value as Json[]).splice(0));
    else if (assembler.done && within.length === 0 && !Array.isArray(value)) items.push(value);
  });

  function parse(piece: string | undefined): Promise<void> {
    return new Promise((resolve, reject) => {
      const done = (error?: Error | null): void =>
        error ? reject(notJson(input.name, error)) : resolve();
      if (piece !== undefined) tokens.write(piece, done);
      else tokens.on("end", done).on("error", done).end();
    });
  }

  let sinceLastItem = 0;
  for await (const piece of input.text()) {
    await parse(piece);
    sinceLastItem = items.length > 0 ? 0 : sinceLastItem + piece.length;
    if (sinceLastItem > maxItemLength) {
      throw new UserError(
        `${input.name} has a JSON value over the limit of 64 MiB: write one record a line.`,
      );
    }
    if (items.length > 0) yield items.splice(0);
  }
  await parse(undefined);
  if (items.length > 0) yield items;
}
