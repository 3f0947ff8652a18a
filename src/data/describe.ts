import { sum } from "../support/numbers.js";
import { counted } from "../support/text.js";
import { type CatalogueFile, filesUnder, type Origin, type Source } from "./catalogue.js";

export function megabytes(bytes: number): string {
  return bytes < 100_000 ? `${Math.ceil(bytes / 1000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function totalBytes(files: readonly CatalogueFile[]): number {
  return sum(files.map((file) => file.bytes));
}

/** "3 files, 1.1 MB" */
function sizeInWords(files: readonly CatalogueFile[]): string {
  return `${counted(files.length, "file")}, ${megabytes(totalBytes(files))}`;
}

function termsOf({ licence, note }: Origin): string {
  return `${licence ?? "NO LICENCE STATED"}${note === undefined ? "" : ` (${note})`}`;
}

/** The publisher, size and licence of each part of a source. */
function describeSource(source: Source): string {
  const origins = source.origins.flatMap((origin) => {
    const repository = origin.address.split("/").slice(0, 2).join("/");
    return [
      `  ${origin.publisher}: ${sizeInWords(filesUnder(source, origin.address))}, in ${repository}`,
      `    ${termsOf(origin)}`,
    ];
  });
  return [`${source.name}: ${source.description} (${sizeInWords(source.files)})`, ...origins].join(
    "\n",
  );
}

/** What a user agrees to. `from` names the host or mirror. */
export function describeDownload(
  sources: readonly Source[],
  wanted: readonly CatalogueFile[],
  from: string,
): string {
  const unlicensed = sources.flatMap((source) =>
    source.origins.flatMap(({ licence, address }) =>
      licence === null ? filesUnder(source, address) : [],
    ),
  );
  const warning =
    `No licence is stated for ${counted(unlicensed.length, "file")}. Being public gives you no right to use ` +
    "or share them: decide for yourself whether you may.";
  return [
    ...sources.map(describeSource),
    ...(unlicensed.length > 0 ? [warning] : []),
    `To fetch from ${from}: ${sizeInWords(wanted)}.`,
  ].join("\n\n");
}
