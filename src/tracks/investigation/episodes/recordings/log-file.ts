import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import { messageOf, UserError } from "../../../../support/errors.js";
import { fileFault } from "../../../../support/files.js";
import type { Line } from "../../../../support/jsonl.js";

// An episode is held in memory as one piece of JSON, and a string can't be much longer than twice this.
const mostBytes = 250_000_000;
const archiveClutter = /\/$|(^|\/)(__MACOSX\/|\.[^/]*$|Thumbs\.db$)/;

/** The lines that aren't blank, of a text file or of the one in a zip or gzip. Each has its number in the file. */
export function readLogLines(path: string): Line[] {
  const bytes = unpacked(path);
  if (bytes.length > mostBytes) throw tooLarge(path);
  // UTF-16, tar and .evtx all show a zero byte at once.
  if (bytes.subarray(0, 1024).includes(0)) {
    throw new UserError(`${path} isn't UTF-8 text: save the log as UTF-8, with one event on each line.`);
  }
  const lines = new TextDecoder().decode(bytes).split(/\r\n?|\n/);
  return lines.flatMap((text, i) => (text.trim() === "" ? [] : { text: text.trim(), number: i + 1, ended: true }));
}

function unpacked(path: string): Uint8Array {
  try {
    const bytes = readFileSync(path);
    const signature = bytes.toString("hex", 0, 4);
    if (signature.startsWith("1f8b")) return gunzipSync(bytes, { maxOutputLength: mostBytes });
    return signature === "504b0304" || signature === "504b0506" ? onlyFile(path, bytes) : bytes;
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`Can't read ${path}: ${fileFault(error) ?? `it can't be unpacked (${messageOf(error)})`}.`);
  }
}

function onlyFile(path: string, zip: Uint8Array): Uint8Array {
  const names: string[] = [];
  const files = unzipSync(zip, {
    filter({ name, originalSize }) {
      if (archiveClutter.test(name)) return false;
      if (originalSize > mostBytes) throw tooLarge(path);
      return names.push(name) === 1;
    },
  });
  const [content] = Object.values(files);
  if (content === undefined || names.length > 1) {
    throw new UserError(`${path} holds ${names.length} files, but a key counts the lines of one: zip one log alone.`);
  }
  return content;
}

function tooLarge(path: string): UserError {
  return new UserError(`${path} holds over ${mostBytes / 1e6} MB of logs: cut it to the hours around the alert.`);
}
