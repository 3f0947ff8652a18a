import { UserError } from "../../support/errors.js";
import { chunkSize, type EvtxRecord } from "./chunk.js";
import type { EvtxDamage } from "./damage.js";
import { ChunkSequence, fileHeaderSize, readFileHeader } from "./file.js";

export { isEvtx } from "./file.js";
export type { EvtxDamage, EvtxRecord };

export interface EvtxOptions {
  /** The file's name, for messages. */
  name?: string;
  /** Told of each damaged part, after which the rest is read. Without it, the first damage is a `UserError`. */
  onDamage?: (damage: EvtxDamage) => void;
}

/** The file's header and then each chunk, however the bytes arrive. The last may be short. */
async function* blocksOf(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  let block = Buffer.allocUnsafe(fileHeaderSize);
  let filled = 0;
  for await (const piece of bytes) {
    for (let at = 0; at < piece.length; ) {
      const part = piece.subarray(at, at + block.length - filled);
      block.set(part, filled);
      at += part.length;
      filled += part.length;
      if (filled < block.length) break;
      yield block;
      block = Buffer.allocUnsafe(chunkSize);
      filled = 0;
    }
  }
  if (filled > 0) yield block.subarray(0, filled);
}

/** The events of a Windows event log, in the order in which the file stores them. One chunk is held at a time. */
export async function* readEvtx(
  bytes: AsyncIterable<Uint8Array>,
  { name = "The file", onDamage }: EvtxOptions = {},
): AsyncGenerator<EvtxRecord> {
  const report = (found: EvtxDamage): void => {
    if (!onDamage)
      throw new UserError(`${name} is damaged: ${found.message}. Copy or export the log again.`);
    onDamage(found);
  };
  let chunks: ChunkSequence | undefined;
  for await (const block of blocksOf(bytes)) {
    if (!chunks) chunks = new ChunkSequence(readFileHeader(block, name), report);
    else for (const record of chunks.read(block)) yield record;
  }
  if (!chunks) throw new UserError(`${name} is empty.`);
  chunks.finish();
}
