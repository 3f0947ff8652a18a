import { closeSync, openSync, readSync, renameSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import {
  openDatabase,
  sqlName,
  sqlPath,
  sqlText,
  withDatabase,
} from "../../../../support/database.js";
import { messageOf, UserError } from "../../../../support/errors.js";
import { cantRead } from "../../../../support/files.js";
import { findFiles } from "../../../../support/input/find-files.js";
import { JsonlWriter, parseLine, readLines } from "../../../../support/jsonl.js";
import type { JobOptions } from "../../../../support/log.js";
import { withDraft } from "../../../../support/scratch.js";

// A row is a whole episode, about a megabyte, so few are held at once.
const rowsAtOnce = 32;

/** The first four bytes, by which Parquet, zip and gzip are known. */
export function signatureOf(path: string): string {
  const bytes = Buffer.alloc(4);
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    readSync(file, bytes);
  } catch (error) {
    throw cantRead(path, error);
  } finally {
    if (file !== undefined) closeSync(file);
  }
  return bytes.toString("latin1");
}

/** The Parquet files below a folder, which is how SOC-AgentBench is published. */
export function findRowFiles(folder: string, job: JobOptions): string[] {
  const paths = findFiles([folder]).map(({ path }) => path);
  const files = paths.filter((path) => extname(path).toLowerCase() === ".parquet");
  for (const path of files.length > 0 ? paths : []) {
    if (/\.(jsonl|ndjson)$/i.test(path))
      job.log?.warn(`${path} is left out: only a folder's Parquet files are read.`);
  }
  return files;
}

const splitsByWord: Record<string, string> = {
  train: "train",
  training: "train",
  validation: "validation",
  valid: "validation",
  val: "validation",
  dev: "validation",
  test: "test",
};

/** The split of `train-00000-of-00001.parquet`, or of `train/0000.parquet`. */
export function splitInName(path: string): string | undefined {
  const words = [
    ...basename(path).split(/[^a-z]+/i),
    /^\d+\./.test(basename(path)) ? basename(dirname(path)) : "",
  ];
  const word = words
    .map((one) => one.toLowerCase())
    .find((one) => Object.hasOwn(splitsByWord, one));
  return word && splitsByWord[word];
}

export async function* readRows(path: string): AsyncGenerator<unknown> {
  if (signatureOf(path) === "PAR1") return yield* readParquet(path);
  if (extname(path).toLowerCase() === ".parquet")
    throw new UserError(`${path} isn't a Parquet file.`);
  let row = 0;
  for await (const line of readLines(path)) {
    if (line.text.trim() === "") continue;
    yield parseLine(`${path}, row ${++row}`, line);
  }
}

async function* readParquet(path: string): AsyncGenerator<unknown> {
  const database = await openDatabase();
  const source = `read_parquet(${sqlPath(path)}, hive_partitioning = false, file_row_number = true)`;
  try {
    for (let first = 0; ; first += rowsAtOnce) {
      const batch = `FROM ${source} WHERE file_row_number BETWEEN ${first} AND ${first + rowsAtOnce - 1}`;
      const rows = await database
        .rows<{ row: string }>(`SELECT to_json(batch) AS row FROM (${batch}) AS batch`)
        .catch((error: unknown) => {
          throw new UserError(`Can't read ${path} as Parquet: ${messageOf(error).split("\n")[0]}.`);
        });
      for (const { row } of rows) yield JSON.parse(row);
      if (rows.length < rowsAtOnce) return;
    }
  } finally {
    database.close();
  }
}

/**
 * Writes `.jsonl` or `.parquet`, whole or not at all. In Parquet, the keys in `plainColumns` have the type given there,
 * and the others are JSON strings.
 */
export async function writeRows(
  path: string,
  rows: Iterable<object>,
  plainColumns: Record<string, string>,
): Promise<void> {
  const format = extname(path).toLowerCase();
  if (![".jsonl", ".ndjson", ".parquet"].includes(format)) {
    throw new UserError(`Can't tell a format from the name ${path}: end it in .jsonl or .parquet.`);
  }
  await withDraft(dirname(path), async (drafts) => {
    const lines = new JsonlWriter(join(drafts, "rows.jsonl"));
    const columns = new Set<string>();
    let longest = 0;
    try {
      for (const row of rows) {
        const written = format === ".parquet" ? withJsonStrings(row, plainColumns) : row;
        for (const key of Object.keys(written)) columns.add(key);
        longest = Math.max(
          longest,
          ...Object.values(written).map((value) => (value?.length ?? 0) as number),
        );
        lines.write(written);
      }
    } finally {
      lines.close();
    }
    if (format !== ".parquet") return renameSync(lines.path, path);
    const types = [...columns].map(
      (key) => `${sqlName(key)}: ${sqlText(plainColumns[key] ?? "VARCHAR")}`,
    );
    const source = `read_json(${sqlPath(lines.path)}, format = 'newline_delimited', hive_partitioning = false,
      columns = {${types.join(", ")}}, maximum_object_size = ${2 ** 24 + 3 * longest})`;
    const draft = join(drafts, "rows.parquet");
    await withDatabase(async (database) => {
      await database.run("SET threads = 1");
      await database.run(
        `COPY (FROM ${source}) TO ${sqlText(draft)} (COMPRESSION zstd, ROW_GROUP_SIZE ${rowsAtOnce})`,
      );
    });
    renameSync(draft, path);
  });
}

function withJsonStrings(row: object, plainColumns: Record<string, string>): object {
  const entries = Object.entries(row);
  return Object.fromEntries(
    entries.map(([key, value]) => [
      key,
      key in plainColumns || value === null ? value : JSON.stringify(value),
    ]),
  );
}
