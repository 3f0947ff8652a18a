import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { type Database, parquetSource } from "../../../../support/database.js";
import { messageOf, UserError } from "../../../../support/errors.js";
import { canonical } from "../canonical.js";
import type { FlowFormat } from "../format.js";
import { formats } from "../registry.js";
import { hasColumn, recognise } from "./columns.js";
import { copyRows, type RowsCopy } from "./copy-rows.js";
import { readHead } from "./file-head.js";
import { readBytes } from "./file-text.js";
import type { InputFile } from "./find-files.js";
import type { ReadOptions } from "./options.js";
import { refusalOf, unknownLayout } from "./refusals.js";
import { type TextLayout, textLayoutOf } from "./text-layout.js";

export const deepestJson = 64;

export type Layout = (TextLayout | { container: "parquet"; names: string[]; types: string[] }) & { format: FlowFormat };

/** A flow file that is ready for DuckDB. */
export interface OpenFile extends RowsCopy {
  input: InputFile;
  layout: Layout;
  /** What DuckDB reads: for text, a copy of its rows in UTF-8 with `\n` after each. */
  readable: string;
  /** The number, in the user's file, of the first line of `readable`. */
  firstLine: number;
}

/** A file that holds no flows. `refusal` is the error for a user who expected some. */
export interface OtherFile {
  input: InputFile;
  reason: string;
  refusal: string;
}

/** DuckDB's message without the query and the advice that follow its first line. */
export function unreadable(path: string, error: unknown): UserError {
  return new UserError(`${path} is damaged and can't be read (${messageOf(error).split("\n")[0]}): copy it again.`);
}

function whyNotRows(lines: string[]): string | undefined {
  const start = lines.join("\n").trimStart();
  if (new RegExp(`([[{][^[\\]{}]*){${deepestJson + 1}}`).test(start.slice(0, 1 << 14))) {
    return `it is JSON nested over ${deepestJson} deep, which is the limit`;
  }
  const isDocument = /^(\[\s*[{\]]|\{\s*\n)/.test(start);
  if (isDocument) return `it is JSON, but not one object a line: convert it with "jq -c '.[]? // .'"`;
  return formats
    .all()
    .flatMap((format) => lines.slice(0, 20).flatMap((line) => format.refuses?.(line) ?? []))
    .at(0);
}

/** Finds out what a file is. `copy` is a path that it may write to. */
export async function openFile(
  database: Database,
  input: InputFile,
  copy: string,
  options: ReadOptions,
): Promise<OpenFile | OtherFile> {
  const { path } = input;
  const other = (reason: string, refusal = `${path} holds no flows: ${reason}.`): OtherFile => ({
    input,
    reason,
    refusal,
  });
  /** What to make of a file with these columns, if not flows. Throws for flows that can't be read. */
  function unfit(found: { format: FlowFormat | undefined; names: string[]; container: string }): OtherFile | undefined {
    const { format } = found;
    const nested = found.container === "json" ? (format?.nestedKeys ?? []) : [];
    const names = [...found.names, ...nested.map((key) => key.join("."))];
    // --format must not turn a folder's dns.log into flows.
    const isForced = format !== canonical && !options.columns && !format?.recognises(hasColumn(names));
    const refusal =
      format && (input.named || !isForced)
        ? refusalOf(path, format, names, options)
        : unknownLayout(path, found.names, options);
    if (refusal === undefined) return undefined;
    // Any table may have two columns of addresses, but a file of a known tool was surely meant.
    if (format && !isForced && (format !== canonical || options.columns)) throw new UserError(refusal);
    return other("its columns are those of no flow format", refusal);
  }

  if (input.stats.isSymbolicLink()) return other("it is a link to nothing");
  const head = await readHead(path);
  if (head.kind === "other") return other(`it is ${head.why}`);
  if (head.kind === "parquet") {
    // DuckDB takes a backslash for a separator, and `~` or `name://` for more than a name.
    const inPlace = !head.gzipped && !input.absolute.includes("\\");
    if (!inPlace) await pipeline(readBytes(path, 1 << 20), createWriteStream(copy));
    const readable = inPlace ? input.absolute : copy;
    const columns = await database
      .rows<{ column_name: string; column_type: string }>(`DESCRIBE FROM ${parquetSource(readable)}`)
      .catch((error) => Promise.reject(unreadable(path, error)));
    const [names, types] = [columns.map((column) => column.column_name), columns.map((column) => column.column_type)];
    const format = recognise(names, options);
    const layout = { container: "parquet" as const, format: format ?? canonical, names, types };
    const file = { input, layout, readable, size: Number(input.stats.size), firstLine: 1, openLine: null };
    return unfit({ ...layout, format }) ?? file;
  }

  const found = textLayoutOf(head.lines, options);
  const why = found.format ? undefined : whyNotRows(head.lines);
  const notFlows = why ? other(why) : unfit(found);
  if (notFlows) return notFlows;
  const layout = { ...found, format: found.format ?? canonical };
  const { preamble = 0, delimiter = undefined } = found.container === "delimited" ? found : {};
  const rows = await copyRows(path, copy, preamble, delimiter);
  return { input, layout, readable: copy, firstLine: preamble + 1, ...rows };
}
