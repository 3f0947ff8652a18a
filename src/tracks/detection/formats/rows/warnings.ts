import { groupBy, unique } from "../../../../support/collections.js";
import type { Database } from "../../../../support/database.js";
import { UserError } from "../../../../support/errors.js";
import type { Table } from "../../../../support/tables.js";
import { counted } from "../../../../support/text.js";
import { canonical } from "../canonical.js";
import type { Doubt, FileRow } from "../tables.js";
import { folderOf } from "./captures.js";
import type { FilePart, LoadedFile } from "./load.js";
import type { UnreadFile } from "./open.js";
import type { Tallies, Tally } from "./tally.js";

/** One warning for each thing that is said of some files, however many they are. */
function aboutFiles(said: { name: string; text: string }[]): string[] {
  return [...groupBy(said, ({ text }) => text)].map(([text, [first, ...rest]]) => {
    const others = rest.length > 0 ? ` and ${counted(rest.length, "other file")}` : "";
    return `${first?.name}${others}: ${text}.`;
  });
}

/** Spreadsheets count days from 1900, which puts this century at these numbers. */
const isDayNumber = (seconds: number | null): boolean =>
  seconds !== null && seconds >= 36_526 && seconds <= 55_000;

/** A sandbox's clock starts in 1970 too, so the log of a known sensor only gets a warning. */
function checkDayNumbers(name: string, part: FilePart, { earliest, latest }: Tally): string[] {
  if (!isDayNumber(earliest) || part.container !== "delimited") return [];
  if (part.format !== canonical || !isDayNumber(latest)) {
    return ["its times look like a spreadsheet's day numbers, but were read as seconds since 1970"];
  }
  throw new UserError(
    `${name} has times such as ${earliest}, which look like a spreadsheet's day numbers: ` +
      "format the column as a date with a time of day, and save it again.",
  );
}

/**
 * What is amiss with whole files. `hasRepeats` says whether a part's repeated connections were
 * dropped.
 */
export function fileWarnings(
  files: LoadedFile[],
  tallies: Tallies,
  hasRepeats: (part: number) => boolean,
): string[] {
  const firstWithFlows = new Map<string, { name: string; id: number }>();

  function copyWarnings(
    { input }: LoadedFile,
    { id }: FilePart,
    { kept, checksum }: Tally,
  ): string[] {
    const flows = JSON.stringify([folderOf(input), kept, checksum]);
    const original = firstWithFlows.get(flows);
    if (!original) firstWithFlows.set(flows, { name: input.name, id });
    if (!original || !checksum || hasRepeats(id) || hasRepeats(original.id)) return [];
    return [`it seems to hold the same flows as ${original.name}, and they count twice`];
  }

  const said = files.flatMap((file) => {
    const { name } = file.input;
    const ofParts = file.parts.flatMap((part) => {
      const tally = tallies.get(part.id);
      if (!tally) return [];
      return [
        ...part.plan.warnings,
        ...checkDayNumbers(name, part, tally),
        ...copyWarnings(file, part, tally),
      ];
    });
    return unique([...file.notes, ...ofParts]).map((text) => ({ name, text }));
  });
  return aboutFiles(said);
}

export function unreadWarnings(unread: UnreadFile[]): string[] {
  const logs = unread.filter((file) => file.kind === "log");
  return aboutFiles(
    logs.map(({ input, reason }) => ({
      name: input.name,
      text: `not read, though it may hold flows: ${reason}`,
    })),
  );
}

/** Warnings about values that were kept as unknown, from the notes on the rows. */
export async function valueWarnings(
  database: Database,
  rows: Table<FileRow>,
  assumeBenign: boolean,
): Promise<string[]> {
  const notes = await database.rows<{
    doubt: Doubt;
    values: string[];
    flows: number;
    distinct: number;
  }>(`
    SELECT split_part(note, ' ', 1) AS doubt, sum(n) AS flows, count(*) AS "distinct",
      list(regexp_extract(note, ' (.*)', 1) ORDER BY n DESC, note)[:8] AS values
    FROM (SELECT note, count(*) AS n FROM ${rows} WHERE status = 'kept' AND note IS NOT NULL GROUP BY note)
    GROUP BY doubt ORDER BY doubt`);
  return notes.map(({ doubt, values, flows, distinct }) => {
    const more = distinct > values.length ? `, and ${distinct - values.length} more` : "";
    const listed = values.map((value) => JSON.stringify(value)).join(", ") + more;
    const faults: Record<Doubt, string> = {
      duration: "a negative duration, which was read as unknown",
      conflict: "a Label that disagrees with the Attack, which was taken",
      port: `a port that socbench doesn't know, read as unknown: ${listed}`,
      label: `a label that socbench doesn't know, read as ${assumeBenign ? "benign" : "unlabelled"}: ${listed}`,
    };
    return `${counted(flows, "flow has", "flows have")} ${faults[doubt]}.`;
  });
}

const protocolName = /^[\w/.+-]*[\w+]$/;
const harmlessWords = /benign|background|needmanual|\b(normal|clean|none|no|legit\w*)\b/i;

/** Warnings about words that were taken as written, but look like a mistake. */
export async function spellingWarnings(
  database: Database,
  rows: Table<FileRow>,
): Promise<string[]> {
  const words = await database.rows<Pick<FileRow, "protocol" | "family">>(
    `SELECT DISTINCT protocol, family FROM ${rows} WHERE status = 'kept' ORDER BY ALL LIMIT 10000`,
  );
  function warning(text: string, odd: string[]): string[] {
    const shown = unique(odd)
      .slice(0, 8)
      .map((word) => JSON.stringify(word));
    return odd.length > 0 ? [`${text}: ${shown.join(", ")}.`] : [];
  }
  const protocols = words.flatMap((row) => row.protocol ?? []);
  const families = words.flatMap((row) => row.family ?? []);
  return [
    ...warning(
      "These were kept as protocols, though they don't look like any",
      protocols.filter((word) => !protocolName.test(word)),
    ),
    ...warning(
      "These were read as attack families, so their flows are malicious, though they don't look it",
      families.filter((word) => harmlessWords.test(word.normalize("NFKC"))),
    ),
  ];
}
