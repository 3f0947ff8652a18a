import { createReadStream, statSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../support/errors.js";
import { sizeOf } from "./cache.js";

/** The catalogue's addresses are paths on this host. */
const publishersHost = "https://raw.githubusercontent.com";

/** Why a file couldn't be fetched. Only a `transient` or `rate limit` fault is worth another try. */
export class FetchFault extends Error {
  constructor(
    readonly kind: "missing" | "changed" | "transient" | "rate limit",
    message: string,
    /** How long the host asked us to wait. */
    readonly waitMs: number | null = null,
  ) {
    super(message);
  }
}

export interface FileBody {
  /** The place in the file of the first byte. A host may send the whole file when asked for its end. */
  offset: number;
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

/** A place that serves files by their addresses: a folder, a server or the publishers' own host. */
export interface Mirror {
  /** For messages, so it holds no password. */
  name: string;
  open(address: string, offset: number, signal: AbortSignal): Promise<FileBody>;
  close?(): Promise<void>;
}

/** Opening one contacts nobody. */
export async function openMirror(place = publishersHost): Promise<Mirror> {
  if (/^https?:\/\//i.test(place)) return (await import("./http-mirror.js")).httpMirror(place);
  if (!statSync(place, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UserError(
      `The mirror "${place}" is neither a folder nor an http(s) address: give --mirror one of those.`,
    );
  }
  return folderMirror(place);
}

function folderMirror(folder: string): Mirror {
  return {
    name: folder,
    async open(address, offset, signal) {
      const path = join(folder, address);
      if (sizeOf(path) === null) throw new FetchFault("missing", "it isn't there");
      return { offset, chunks: createReadStream(path, { start: offset, signal }) };
    },
  };
}
