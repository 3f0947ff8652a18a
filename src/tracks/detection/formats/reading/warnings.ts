import { groupBy, unique } from "../../../../support/collections.js";
import type { Database } from "../../../../support/database.js";
import { counted } from "../../../../support/text.js";
import type { LoadedFile } from "./load-rows.js";
import type { Tally } from "./tally.js";

/** One warning for each thing that is amiss with a whole file, however many files it is true of. */
export function fileWarnings(files: LoadedFile[], tallies: Map<number, Tally>): string[] {
  const firstWithFlows = new Map<string, string>();
  const said = files.flatMap(({ id, input: { path, folder }, plan }) => {
    const { earliest, kept, checksum } = tallies.get(id) ?? {};
    const warnings = [...plan.warnings];
    // Spreadsheets count days from 1900, which puts this century at these numbers.
    if (earliest && earliest >= 36_526 && earliest <= 55_000) {
      warnings.push("its times look like a spreadsheet's day numbers, but were read as seconds since 1970");
    }
    const flows = JSON.stringify([folder, kept, checksum]);
    const twin = firstWithFlows.get(flows);
    if (twin === undefined) firstWithFlows.set(flows, path);
    else if (checksum) warnings.push(`it seems to hold the same flows as ${twin}, and they count twice`);
    return warnings.map((warning) => ({ path, warning }));
  });
  return [...groupBy(said, ({ warning }) => warning)].map(([warning, [first, ...rest]]) => {
    const others = rest.length > 0 ? ` and ${counted(rest.length, "other file")}` : "";
    return `${first?.path}${others}: ${warning}.`;
  });
}

/** Warnings about values that were kept as unknown, from the notes on the rows. */
export async function valueWarnings(database: Database, assumeBenign: boolean): Promise<string[]> {
  const notes = await database.rows<{ kind: string; values: string[]; flows: number; kinds: number }>(`
    SELECT split_part(note, ' ', 1) AS kind, sum(n) AS flows, count(*) AS kinds,
      list(regexp_extract(note, ' (.*)', 1) ORDER BY n DESC, note)[:8] AS values
    FROM (SELECT note, count(*) AS n FROM file_rows WHERE fate = 'kept' AND note IS NOT NULL GROUP BY note)
    GROUP BY kind ORDER BY kind`);
  return notes.map(({ kind, values, flows, kinds }) => {
    const subject = counted(flows, "flow has", "flows have");
    const more = kinds > values.length ? `, and ${kinds - values.length} more` : "";
    const listed = values.map((value) => JSON.stringify(value)).join(", ") + more;
    if (kind === "duration") return `${subject} a negative duration, which was read as unknown.`;
    if (kind === "conflict") return `${subject} a Label that disagrees with the Attack, which was taken.`;
    if (kind === "port") return `${subject} a port that socbench doesn't know, read as unknown: ${listed}.`;
    return `${subject} a label that socbench doesn't know, read as ${assumeBenign ? "benign" : "unlabelled"}: ${listed}.`;
  });
}

/** Warnings about words that were taken as written, but look like a slip. */
export async function spellingWarnings(database: Database): Promise<string[]> {
  const words = await database.rows<{ protocol: string | null; family: string | null }>(
    "SELECT DISTINCT protocol, family FROM file_rows WHERE fate = 'kept' ORDER BY ALL LIMIT 10000",
  );
  function warning(found: (string | null)[], isOdd: (word: string) => boolean, text: string): string[] {
    const odd = unique(found).filter((word) => word !== null && isOdd(word));
    const shown = odd.slice(0, 8).map((word) => JSON.stringify(word));
    return odd.length > 0 ? [`${text}: ${shown.join(", ")}.`] : [];
  }
  return [
    ...warning(
      words.map((row) => row.protocol),
      (word) => !/^[\w/.+-]*[\w+]$/.test(word),
      "These were kept as protocols, though they don't look like any",
    ),
    ...warning(
      words.map((row) => row.family),
      (word) => /benign|background|needmanual|\b(normal|clean|none|no|legit\w*)\b/i.test(word.normalize("NFKC")),
      "These were read as attack families, so their flows are malicious, though they don't look it",
    ),
  ];
}
