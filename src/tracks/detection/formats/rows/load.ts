import { rm } from "node:fs/promises";
import { join } from "node:path";
import { groupBy } from "../../../../support/collections.js";
import type { Database } from "../../../../support/database.js";
import { messageOf, UserError } from "../../../../support/errors.js";
import type { FoundFile } from "../../../../support/input/find-files.js";
import { type Input, inputsOf, unopened } from "../../../../support/input/input.js";
import type { JobOptions } from "../../../../support/log.js";
import { sum } from "../../../../support/numbers.js";
import type { Table } from "../../../../support/tables.js";
import { unreadable } from "../layout/find-layout.js";
import { planReading, type ReadableRows, type ReadPlan } from "../layout/plan.js";
import type { ReadOptions } from "../options.js";
import { createFileRows, insertRows } from "../sql/flow-query.js";
import type { FileRow } from "../tables.js";
import type { RowsCopy } from "./copy.js";
import { type FlowFile, isNamed, type OpenContext, openFlowFile, type UnreadFile } from "./open.js";

/** The rows of a file that have one layout: as a rule, all of them. */
export interface FilePart extends Pick<RowsCopy, "firstLine" | "openLine"> {
  id: number;
  format: ReadableRows["layout"]["format"];
  container: ReadableRows["layout"]["container"];
  plan: ReadPlan;
}

export interface LoadedFile extends Pick<FlowFile, "input" | "otherRows" | "notes"> {
  parts: FilePart[];
}

export interface Loaded {
  rows: Table<FileRow>;
  files: LoadedFile[];
  unread: UnreadFile[];
}

/** A part whose rows are still to be inserted. */
type Pending = FilePart & Pick<RowsCopy, "path" | "size"> & { name: string };

// Files are copied and read in rounds, so that a large corpus needs little scratch space.
const round = { bytes: 256 << 20, parts: 512 };
const filesAtOnce = 4;

/** All of the parts must have the same signature. */
async function insert(database: Database, table: Table<FileRow>, parts: Pending[]): Promise<void> {
  const [first] = parts;
  if (!first) return;
  const { container, source } = first.plan;
  const rows = container.query(parts.map((part) => part.path));
  const ids = parts.map((part) => part.id).join(", ");
  const query = `SELECT *, [${ids}][file_index::INTEGER + 1] AS part FROM (${rows})`;
  try {
    // The query is long and already in its best shape: optimising it takes longer than reading a
    // small file.
    await database.run("PRAGMA disable_optimizer");
    await database
      .run(insertRows(table, { ...source, query }))
      .finally(() => database.run("PRAGMA enable_optimizer"));
  } catch (error) {
    const isOfTheFile = !/^(Binder|Parser|Out of Memory)|No space/.test(messageOf(error));
    if (first.container !== "parquet" || !isOfTheFile) throw error;
    if (parts.length === 1) throw unreadable(first.name, error);
    // One at a time, to name the file that is damaged.
    for (const part of parts) await insert(database, table, [part]);
  }
}

/**
 * Waits for all, so that none is still writing when an error ends the build, and throws the first
 * error in order.
 */
async function allInOrder<Result>(work: Promise<Result>[]): Promise<Result[]> {
  await Promise.allSettled(work);
  const results: Result[] = [];
  for (const result of work) results.push(await result);
  return results;
}

/**
 * The inputs in a file. A folder's archive that can't be opened is added to `unread`, since it may
 * be no log at all, such as a file that Zeek extracted from traffic.
 */
async function* readableInputs(
  file: FoundFile,
  options: ReadOptions,
  unread: UnreadFile[],
): AsyncGenerator<Input> {
  if (options.asFirstRelease) {
    const { input, wrapper } = await unopened(file);
    if (wrapper && wrapper !== "gzip") return yield input;
  }
  try {
    yield* inputsOf(file);
  } catch (error) {
    if (!(error instanceof UserError) || file.named) throw error;
    const { input, wrapper } = await unopened(file);
    if (wrapper !== "zip" && wrapper !== "tar") throw error;
    unread.push({
      kind: "log",
      input,
      reason: error.message.replace(/\.$/, ""),
      refusal: error.message,
    });
  }
}

/** The inputs in some files, a few at a time, with the count of files that are done. */
async function* inGroups(
  files: FoundFile[],
  options: ReadOptions,
  unread: UnreadFile[],
): AsyncGenerator<{ inputs: Input[]; done: number }> {
  let inputs: Input[] = [];
  for (const [done, file] of files.entries()) {
    for await (const input of readableInputs(file, options, unread)) {
      inputs.push(input);
      if (inputs.length < filesAtOnce) continue;
      yield { inputs, done };
      inputs = [];
    }
  }
  yield { inputs, done: Math.max(0, files.length - inputs.length) };
}

async function openAndPlan(
  input: Input,
  context: OpenContext,
): Promise<UnreadFile | (FlowFile & { plans: ReadPlan[] })> {
  const file = await openFlowFile(input, context);
  if (file.kind !== "flows") {
    if (isNamed(input)) throw new UserError(file.refusal);
    return file;
  }
  const plans: ReadPlan[] = [];
  for (const part of file.parts)
    plans.push(await planReading(context.database, part, context.options));
  return { ...file, plans };
}

/** Reads the lines of every flow file into one table. `scratch` is a folder for working copies. */
export async function loadRows(
  database: Database,
  found: FoundFile[],
  scratch: string,
  options: ReadOptions,
  { onProgress, signal }: JobOptions,
): Promise<Loaded> {
  const loaded: Loaded = { rows: await createFileRows(database), files: [], unread: [] };
  const pending: Pending[] = [];
  const copies: string[] = [];
  let [copyCount, partCount] = [0, 0];

  function newPath(): string {
    const path = join(scratch, `${copyCount++}.rows`);
    copies.push(path);
    return path;
  }

  function add({ input, otherRows, notes, parts, plans }: FlowFile & { plans: ReadPlan[] }): void {
    const own = parts.map(({ layout, firstLine, openLine, path, size }, index) => {
      const { format, container } = layout;
      const part = {
        id: partCount++,
        format,
        container,
        plan: plans[index] as ReadPlan,
        firstLine,
        openLine,
      };
      pending.push({ ...part, path, size, name: input.name });
      return part;
    });
    loaded.files.push({ input, otherRows, notes, parts: own });
  }

  async function insertPending(): Promise<void> {
    const alike = groupBy(pending.splice(0), (part) => part.plan.signature);
    for (const parts of alike.values()) await insert(database, loaded.rows, parts);
    await Promise.all(copies.splice(0).map((path) => rm(path, { force: true })));
  }

  for await (const { inputs, done } of inGroups(found, options, loaded.unread)) {
    signal?.throwIfAborted();
    onProgress?.({ done, total: found.length + 1, note: "reading files" });
    for (const file of await allInOrder(
      inputs.map((input) => openAndPlan(input, { database, options, newPath })),
    )) {
      if (file.kind === "flows") add(file);
      else loaded.unread.push(file);
    }
    const isFull =
      pending.length >= round.parts || sum(pending.map((part) => part.size)) >= round.bytes;
    if (isFull) await insertPending();
  }
  await insertPending();
  return loaded;
}
