import { rm } from "node:fs/promises";
import { join } from "node:path";
import { groupBy } from "../../../../support/collections.js";
import type { Database } from "../../../../support/database.js";
import { messageOf, UserError } from "../../../../support/errors.js";
import type { JobOptions } from "../../../../support/log.js";
import { sum } from "../../../../support/numbers.js";
import { insertRows } from "../sql/flow-query.js";
import type { InputFile } from "./find-files.js";
import { type OpenFile, type OtherFile, openFile, unreadable } from "./open-file.js";
import type { ReadOptions } from "./options.js";
import { planReading, type ReadPlan } from "./read-plan.js";

export interface LoadedFile extends OpenFile {
  /** Its `file` in `file_rows`. */
  id: number;
  plan: ReadPlan;
}

// Files are copied and read in rounds, so that a large corpus needs little scratch space.
const round = { bytes: 256 << 20, files: 512 };
const filesAtOnce = 4;

async function insert(database: Database, files: LoadedFile[]): Promise<void> {
  const [first] = files;
  if (!first) return;
  const { container, source } = first.plan;
  const rows = container.query(files.map((file) => file.readable));
  const query = `SELECT *, [${files.map((file) => file.id).join(", ")}][file_index::INTEGER + 1] AS file FROM (${rows})`;
  try {
    // The query is long and already in its best shape: optimising it takes longer than reading a small file.
    await database.run("PRAGMA disable_optimizer");
    await database.run(insertRows({ ...source, query })).finally(() => database.run("PRAGMA enable_optimizer"));
  } catch (error) {
    if (first.layout.container !== "parquet" || /^(Binder|Parser|Out of Memory)|No space/.test(messageOf(error)))
      throw error;
    if (files.length === 1) throw unreadable(first.input.path, error);
    for (const file of files) await insert(database, [file]);
  }
}

/** Waits for all, so that none is still writing when an error ends the build, and throws the first error in order. */
async function allInOrder<Result>(work: Promise<Result>[]): Promise<Result[]> {
  await Promise.allSettled(work);
  const results: Result[] = [];
  for (const result of work) results.push(await result);
  return results;
}

/** Adds the lines of every flow file to `file_rows`. */
export async function loadRows(
  database: Database,
  inputs: InputFile[],
  scratch: string,
  options: ReadOptions,
  { onProgress, signal }: JobOptions,
): Promise<{ loaded: LoadedFile[]; others: OtherFile[] }> {
  const loaded: LoadedFile[] = [];
  const others: OtherFile[] = [];
  const copyOf = (id: number): string => join(scratch, `${id}.rows`);

  async function prepare(input: InputFile, id: number): Promise<LoadedFile | OtherFile> {
    const file = await openFile(database, input, copyOf(id), options);
    if (!("refusal" in file)) return { ...file, id, plan: await planReading(database, file, options) };
    if (input.named) throw new UserError(file.refusal);
    return file;
  }

  let waiting: LoadedFile[] = [];
  for (let next = 0; next < inputs.length; next += filesAtOnce) {
    signal?.throwIfAborted();
    onProgress?.({ done: next, total: inputs.length + 1, note: "reading files" });
    const some = inputs.slice(next, next + filesAtOnce);
    for (const file of await allInOrder(some.map((input, offset) => prepare(input, next + offset)))) {
      if ("refusal" in file) others.push(file);
      else waiting.push(file);
    }
    const isFull = waiting.length >= round.files || sum(waiting.map((file) => file.size)) >= round.bytes;
    if (!isFull && next + filesAtOnce < inputs.length) continue;
    for (const alike of groupBy(waiting, (file) => file.plan.signature).values()) await insert(database, alike);
    await Promise.all(waiting.map((file) => rm(copyOf(file.id), { force: true })));
    loaded.push(...waiting);
    waiting = [];
  }
  return { loaded, others };
}
