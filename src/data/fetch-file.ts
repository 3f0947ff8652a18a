import { constants, renameSync, rmSync } from "node:fs";
import { open } from "node:fs/promises";
import { dirname } from "node:path";
import { codeOf } from "../support/errors.js";
import { makeFolder } from "../support/files.js";
import { sizeOf, stateOf } from "./cache.js";
import type { CatalogueFile } from "./catalogue.js";
import { FetchFault, type Mirror } from "./mirror.js";

export interface Transfer {
  mirror: Mirror;
  file: CatalogueFile;
  /** Where the file goes. It appears there only once every byte is checked. */
  path: string;
  signal: AbortSignal;
  /** Is told how many of the file's bytes are on disk. */
  onBytes(bytes: number): void;
}

/** One try at a file. It goes on from the bytes that an earlier try left. */
export async function fetchFile(transfer: Transfer): Promise<void> {
  const { file, path } = transfer;
  const partial = `${path}.part`;
  makeFolder(dirname(path));
  const held = sizeOf(partial) ?? 0;
  try {
    if (held < file.bytes || held === 0) await receive(transfer, partial, held);
    if ((await stateOf(partial, file)) === "changed") {
      throw new FetchFault("changed", "its bytes differ from the catalogue's digest");
    }
  } catch (error) {
    if (!(error instanceof FetchFault && error.kind === "changed")) throw error;
    rmSync(partial, { force: true });
    // The damage may lie in the bytes that we held, and not in the mirror's.
    if (held > 0) return fetchFile(transfer);
    throw error;
  }
  try {
    renameSync(partial, path);
  } catch (error) {
    // Another process that shares the cache may have finished the same file first.
    if (codeOf(error) !== "ENOENT" || (await stateOf(path, file)) !== "sound") throw error;
  }
}

async function receive(
  { mirror, file, signal, onBytes }: Transfer,
  partial: string,
  held: number,
): Promise<void> {
  const { offset, chunks } = await mirror.open(file.address, held, signal);
  // Writing by position, with no truncation, is safe when two processes fetch the same file.
  const output = await open(partial, constants.O_WRONLY | constants.O_CREAT);
  try {
    let position = offset;
    for await (const chunk of chunks) {
      if (position + chunk.length > file.bytes) {
        throw new FetchFault("changed", "it is longer than the catalogue says");
      }
      // A write falls short only when the disk is full, and the next one then says so.
      for (let written = 0; written < chunk.length; ) {
        written += (await output.write(chunk, written, undefined, position + written)).bytesWritten;
      }
      position += chunk.length;
      onBytes(position);
    }
  } finally {
    await output.close();
  }
}
