import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { parse } from "yaml";
import { readText } from "../support/files.js";
import { packagePath } from "../support/package-files.js";
import { unknownName } from "../support/suggest.js";

/** A place in a public repository, and the terms on which its files are offered. */
export interface Origin {
  /** OWNER/REPOSITORY/COMMIT, perhaps with a folder. */
  address: string;
  publisher: string;
  /** Null if none is stated. */
  licence: string | null;
  note?: string;
}

export interface CatalogueFile {
  /** OWNER/REPOSITORY/COMMIT/PATH, which is also its path in a mirror and in the cache. */
  address: string;
  bytes: number;
  sha256: string;
}

/** Public files that are fetched together. */
export interface Source {
  name: string;
  description: string;
  origins: Origin[];
  files: CatalogueFile[];
}

type SourceEntry = Omit<Source, "name" | "files">;

/** What the catalogue says of each source, without its files. */
export function catalogueEntries(): Map<string, SourceEntry> {
  const text = readText(packagePath("config", "data", "catalogue.yaml"));
  const { sources } = parse(text) as { sources: Record<string, SourceEntry> };
  return new Map(Object.entries(sources));
}

/** Where a source's files are listed: a line for each, with its address, size and SHA-256. */
export function fileListPath(name: string): string {
  return packagePath("config", "data", `${name}.tsv.gz`);
}

export function findSource(name: string): Source {
  const entries = catalogueEntries();
  const entry = entries.get(name);
  if (!entry) throw unknownName("source", name, [...entries.keys()]);
  const list = gunzipSync(readFileSync(fileListPath(name))).toString();
  const lines = list.trimEnd().split("\n");
  const files = lines.map((line) => {
    const [address = "", bytes, sha256 = ""] = line.split("\t");
    return { address, bytes: Number(bytes), sha256 };
  });
  return { name, ...entry, files };
}

export function filesUnder(source: Source, folder: string): CatalogueFile[] {
  return source.files.filter(({ address }) => address.startsWith(`${folder}/`));
}
