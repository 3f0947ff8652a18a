import { BadRecordError } from "./damage.js";

/** Real events nest fewer than ten levels deep. */
const maxDepth = 64;

/** In characters of JSON, roughly. A real chunk gives less than a twentieth of this. */
const maxChunkOutput = 16 * 2 ** 20;

export function checkDepth(depth: number): void {
  if (depth > maxDepth) throw new BadRecordError(`it nests more than ${maxDepth} levels deep`);
}

/** Bounds the work on one chunk. Templates can repeat values that hold templates, so 64 KiB can spell terabytes. */
export class Budget {
  private left = maxChunkOutput;

  /** For a key or a value. Even one with no text costs something. */
  spendOn(item: unknown): void {
    this.spend(typeof item === "string" ? 8 + item.length : 8);
  }

  spend(characters: number): void {
    this.left -= characters;
    if (this.left < 0) throw new BadRecordError("its chunk expands to more than 16 MiB of text");
  }
}
