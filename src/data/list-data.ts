import type { Config } from "../config/schema.js";
import { unique } from "../support/collections.js";
import { unknownName } from "../support/suggest.js";
import { grouped } from "../support/text.js";
import { textTable } from "../support/text-table.js";
import { cachedPath, dataFolder, sizeOf } from "./cache.js";
import { catalogueEntries, findSource, type Origin, type Source } from "./catalogue.js";
import { megabytes, totalBytes } from "./describe.js";

export interface ListedSuite {
  name: string;
  description: string;
  /** The command that plays it. */
  command: string;
  sources: readonly string[];
}

interface ListedSource {
  name: string;
  description: string;
  origins: Origin[];
  files: number;
  bytes: number;
  /** Judged by size alone. Digests are checked when the files are fetched and when they are used. */
  files_cached: number;
}

export interface DataList {
  path: string;
  suites: ListedSuite[];
  sources: ListedSource[];
}

/** The sources that a suite needs, or the source of that name. */
export function sourcesNamed(name: string, suites: readonly ListedSuite[]): Source[] {
  const suite = suites.find((candidate) => candidate.name === name);
  if (suite) return suite.sources.map(findSource);
  const sourceNames = [...catalogueEntries().keys()];
  if (sourceNames.includes(name)) return [findSource(name)];
  throw unknownName("suite or source", name, [
    ...suites.map((known) => known.name),
    ...sourceNames,
  ]);
}

export function listData(config: Config, suites: ListedSuite[]): DataList {
  const sources = [...catalogueEntries().keys()].map(findSource).map(({ files, ...source }) => ({
    ...source,
    files: files.length,
    bytes: totalBytes(files),
    files_cached: files.filter((file) => sizeOf(cachedPath(config, file)) === file.bytes).length,
  }));
  return { path: dataFolder(config), suites, sources };
}

export function renderDataList({ path, suites, sources }: DataList): string {
  const suiteRows = suites.map(({ name, command, sources: needed, description }) => {
    return [name, command, needed.join(", ") || "none", description];
  });
  const sourceRows = sources.map(({ name, files, bytes, files_cached }) => {
    return [name, grouped(files), megabytes(bytes), grouped(files_cached)];
  });
  const details = sources.map(({ name, description, origins }) => {
    const publishers = unique(origins.map(({ publisher }) => publisher));
    const licences = unique(origins.map(({ licence }) => licence ?? "none stated"));
    return `${name}: ${description}\n  Publisher: ${publishers.join("; ")}\n  Licence: ${licences.join("; ")}`;
  });
  return [
    ...(suites.length > 0
      ? [textTable(["Suite", "Command", "Sources", "What it holds"], suiteRows, 4)]
      : []),
    textTable(["Source", "Files", "Size", "Files in the cache"], sourceRows),
    ...details,
    `"socbench data get NAME" fetches a suite or a source into ${path}.`,
  ].join("\n\n");
}
