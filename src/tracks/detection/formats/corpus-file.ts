import { renameSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { sqlText } from "../../../support/database.js";
import { UserError } from "../../../support/errors.js";
import { makeFolder } from "../../../support/files.js";
import { withDraft } from "../../../support/scratch.js";

export interface CorpusTarget {
  /** Parquet if it ends in `.parquet`, else CSV. */
  path: string;
  /** Whether a file that is already there may be replaced. */
  force?: boolean;
  /** Where the draft is made, on the same file system. By default, beside the file. */
  scratchDir?: string;
}

export function isParquet(path: string): boolean {
  return path.toLowerCase().endsWith(".parquet");
}

/**
 * The statement that writes a query's rows to a draft, in the format that the target's name asks
 * for.
 */
export function copyStatement(query: string, draft: string, { path }: CorpusTarget): string {
  const format = isParquet(path)
    ? "FORMAT parquet, COMPRESSION zstd"
    : "FORMAT csv, HEADER, COMPRESSION none";
  return `COPY (${query}) TO ${sqlText(draft)} (${format})`;
}

/**
 * Has `write` fill a draft, alone in a scratch folder, and moves that into place: a corpus appears
 * whole or not at all.
 */
export async function writeCorpusFile<Result>(
  target: CorpusTarget,
  write: (draft: string) => Promise<Result>,
): Promise<Result> {
  refuseIfTaken(target);
  return withDraft(target.scratchDir ?? dirname(target.path), async (scratch) => {
    const draft = join(scratch, "draft");
    const result = await write(draft);
    refuseIfTaken(target);
    makeFolder(dirname(target.path));
    renameSync(draft, target.path);
    return result;
  });
}

function refuseIfTaken({ path, force }: CorpusTarget): void {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (path === "" || /[/\\]$/.test(path) || (existing && !existing.isFile())) {
    const example = join(existing?.isDirectory() ? path : "", "flows.csv");
    throw new UserError(
      `"${path}" can't be a corpus file: give --out a file name, such as ${example}.`,
    );
  }
  if (/\.(gz|zip|zst|jsonl?)$/i.test(path))
    throw new UserError(
      `Can't write ${path} in the format that its name suggests: end it in .csv or .parquet.`,
    );
  if (existing && !force)
    throw new UserError(
      `${path} already exists: choose another --out, or add --force to replace it.`,
    );
}
