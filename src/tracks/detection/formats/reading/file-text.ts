import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import { pipeline } from "node:stream";
import { StringDecoder } from "node:string_decoder";
import { createGunzip } from "node:zlib";
import { codeOf, messageOf, UserError } from "../../../../support/errors.js";
import { cantRead } from "../../../../support/files.js";

export const longestLine = 1 << 20;
const mostInflation = 1000;

/** DuckDB reads whole lines by taking this for the delimiter, so no line may hold it. */
export const lineDelimiter = "\x01";

export async function isGzip(path: string): Promise<boolean> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(2), 0, 2, 0).finally(() => file.close());
  return buffer[0] === 0x1f && buffer[1] === 0x8b;
}

/** A file's content, inflated if it is gzip. We inflate it, not DuckDB, which checks neither the checksum nor the size. */
export async function* readBytes(path: string, chunkSize: number): AsyncGenerator<Buffer> {
  try {
    const gzip = await isGzip(path);
    const file = createReadStream(path, { highWaterMark: chunkSize });
    if (!gzip) return yield* file;
    const gunzip = pipeline(file, createGunzip({ chunkSize }), () => undefined);
    let inflated = 0;
    for await (const chunk of gunzip as AsyncIterable<Buffer>) {
      inflated += chunk.length;
      if (inflated > mostInflation * gunzip.bytesWritten) {
        throw new UserError(`${path} inflates over 1,000-fold, the limit for gzip: check that it is a flow log.`);
      }
      yield chunk;
    }
  } catch (error) {
    if (error instanceof UserError) throw error;
    if (codeOf(error)?.startsWith("Z_")) {
      throw new UserError(`${path} is a damaged or cut-off gzip file (${messageOf(error)}): copy it again.`);
    }
    throw cantRead(path, error);
  }
}

function decoderFor(start: Buffer): (bytes: Buffer) => string {
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[start.toString("hex", 0, 2)];
  if (encoding === undefined) {
    const utf8 = new StringDecoder();
    return (bytes) => utf8.write(bytes);
  }
  const utf16 = new TextDecoder(encoding);
  return (bytes) => utf16.decode(bytes, { stream: true });
}

function clean(text: string): string {
  let result = text.includes("\r") ? text.replace(/\r+\n|\r/g, "\n") : text;
  // Files joined end to end have a byte-order mark in the middle.
  if (result.includes("\ufeff")) result = result.replaceAll("\ufeff", "");
  for (const unfit of ["\0", lineDelimiter]) if (result.includes(unfit)) result = result.replaceAll(unfit, "\ufffd");
  return result;
}

export interface TextPiece {
  text: string;
  lineEnds: number;
}

/** Text in pieces that need not end with a line. Lines end in `\n`, and none is over the limit. */
export async function* decodeText(path: string, bytes: AsyncIterable<Buffer>): AsyncGenerator<TextPiece> {
  let decode: ((bytes: Buffer) => string) | undefined;
  let heldReturn = "";
  let line = 1;
  let lineStart = 0;
  const check = (end: number): void => {
    if (end - lineStart <= longestLine) return;
    throw new UserError(`${path}, line ${line}, is over the limit of 1 MiB for a line: write one flow a line.`);
  };
  for await (const chunk of bytes) {
    decode ??= decoderFor(chunk);
    const decoded = heldReturn + decode(chunk);
    // The `\n` that goes with it may open the next chunk.
    heldReturn = decoded.endsWith("\r") ? "\r" : "";
    const text = clean(heldReturn ? decoded.slice(0, -1) : decoded);
    const firstLine = line;
    for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", end + 1)) {
      check(end);
      lineStart = end + 1;
      line++;
    }
    check(text.length);
    lineStart -= text.length;
    yield { text, lineEnds: line - firstLine };
  }
  if (heldReturn) yield { text: "\n", lineEnds: 1 };
}
