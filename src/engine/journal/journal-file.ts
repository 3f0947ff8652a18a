import {
  closeSync,
  existsSync,
  fdatasyncSync,
  fstatSync,
  ftruncateSync,
  openSync,
  readSync,
  writeFileSync,
} from "node:fs";
import { IncompleteError, messageOf, UserError } from "../../support/errors.js";
import { fileFault } from "../../support/files.js";
import { parseLine, readLines } from "../../support/jsonl.js";
import type { Journal, JournalEvent } from "./events.js";

/** Appends each event before the call returns, so that a killed process loses nothing that it did. */
export class JournalFile implements Journal {
  private readonly path: string;
  private readonly file: number;
  private fault: IncompleteError | null = null;

  /** Only the holder of the run's lock may open it. A torn last line is dropped. */
  constructor(path: string) {
    this.path = path;
    this.file = openSync(path, "a+");
    ftruncateSync(this.file, lengthOfWholeLines(this.file));
  }

  append(event: JournalEvent): void {
    // After a failed write nothing more may follow: it would bury a torn line, or pay for a call that isn't on record.
    if (this.fault) throw this.fault;
    try {
      writeFileSync(this.file, `${JSON.stringify({ ...event, at: Date.now() })}\n`);
      if (event.type === "reserved" && event.usd > 0) fdatasyncSync(this.file);
    } catch (error) {
      const cause = fileFault(error) ?? messageOf(error);
      this.fault = new IncompleteError(
        `Can't write ${this.path}: ${cause}. Mend that, then go on with --resume.`,
      );
      throw this.fault;
    }
  }

  close(): void {
    closeSync(this.file);
  }
}

function lengthOfWholeLines(file: number): number {
  const block = Buffer.alloc(1 << 16);
  for (let end = fstatSync(file).size; end > 0; end -= block.length) {
    const start = Math.max(0, end - block.length);
    const lineEnd = block
      .subarray(0, readSync(file, block, 0, end - start, start))
      .lastIndexOf("\n");
    if (lineEnd >= 0) return start + lineEnd + 1;
  }
  return 0;
}

/** Streams a journal. A last line without its end was torn by a crash, and is passed over; damage elsewhere is an error. */
export async function* readJournal(path: string): AsyncGenerator<JournalEvent> {
  if (!existsSync(path)) return;
  for await (const line of readLines(path)) {
    if (!line.ended || line.text === "") continue;
    const event = parseLine<JournalEvent | null>(path, line);
    if (typeof event?.type !== "string")
      throw new UserError(`${path}, line ${line.number}, is not a journal event.`);
    yield event;
  }
}
