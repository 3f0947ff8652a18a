import { z } from "zod";
import { compareText } from "../../../support/collections.js";
import { packageVersion } from "../../../support/package-files.js";
import { counted, grouped } from "../../../support/text.js";
import { recipeSchema } from "./recipe.js";
import { type TraceLine, traceFormatVersion } from "./trace.js";

const count = z.number().int().min(0);
const counts = z.record(z.string(), count);
const bySplit = z.object({ train: count, validation: count });

export const dataCardSchema = z.object({
  format_version: z.number(),
  socbench_version: z.string(),
  /** False while the files are being written, or if that was cut short. */
  complete: z.boolean(),
  trace_count: count,
  splits: bySplit,
  /** How much of each file the counts cover. */
  bytes: bySplit,
  by_scenario: counts,
  by_verdict: counts,
  by_root_cause: counts,
  by_author: counts,
  by_turns: counts,
  /** By the token estimate, rounded up to a thousand. */
  by_tokens: counts,
  total_tokens: count,
  /** Set if the teacher made the traces. The fingerprint identifies the generator's version. */
  built: z.object({ fingerprint: z.string(), recipe: recipeSchema }).nullable(),
  run_id: z.string().nullable(),
  curated: z
    .object({
      from: count,
      max_tokens: count.nullable(),
      too_long: count,
      near_duplicates: count,
    })
    .nullable(),
  caveats: z.array(z.string()),
});
export type DataCard = z.infer<typeof dataCardSchema>;
export type Provenance = Pick<DataCard, "built" | "run_id" | "curated" | "caveats">;

export function emptyCard({ built, run_id, curated, caveats }: Provenance): DataCard {
  return {
    format_version: traceFormatVersion,
    socbench_version: packageVersion(),
    complete: false,
    trace_count: 0,
    splits: { train: 0, validation: 0 },
    bytes: { train: 0, validation: 0 },
    by_scenario: {},
    by_verdict: {},
    by_root_cause: {},
    by_author: {},
    by_turns: {},
    by_tokens: {},
    total_tokens: 0,
    built,
    run_id,
    curated,
    caveats,
  };
}

export function addToCard(card: DataCard, { split, meta }: TraceLine, bytes: number): void {
  const add = (tally: Record<string, number>, key: string | number): void => {
    tally[key] = (Object.hasOwn(tally, key) ? (tally[key] ?? 0) : 0) + 1;
  };
  card.trace_count++;
  card.splits[split]++;
  card.bytes[split] += bytes;
  card.total_tokens += meta.tokens;
  add(card.by_scenario, meta.scenario);
  add(card.by_verdict, meta.is_true_positive ? "true_positive" : "false_positive");
  add(card.by_root_cause, meta.root_cause ?? "unknown");
  add(card.by_author, meta.author);
  add(card.by_turns, meta.turns);
  add(card.by_tokens, Math.ceil(meta.tokens / 1000) * 1000);
}

export function describeCounts({ trace_count, splits, total_tokens }: DataCard): string {
  const shares = `${grouped(splits.train)} train, ${grouped(splits.validation)} validation`;
  const average = grouped(Math.round(total_tokens / trace_count));
  const length = trace_count > 0 ? `, of about ${average} tokens on average` : "";
  return `${counted(trace_count, "trace")} (${shares})${length}`;
}

export function renderCard(card: DataCard): string {
  const lines = [`${describeCounts(card)}.`, ...card.caveats, ...originOf(card)];
  const tables = [
    table("Scenario", card.by_scenario),
    table("Verdict", card.by_verdict),
    table("Root cause", card.by_root_cause),
    table("Author", card.by_author),
    table("Tokens, estimated, up to", card.by_tokens),
    table("Turns", card.by_turns),
  ];
  const bullets = lines.map((line) => `- ${line}`).join("\n");
  return `${["# Investigation traces", bullets, ...tables].join("\n\n")}\n`;
}

function originOf({ socbench_version, built, run_id, curated }: DataCard): string[] {
  const fromRun = run_id === null ? "" : `, from the run ${run_id}`;
  const lines = [`Written by socbench ${socbench_version}${fromRun}.`];
  if (built) {
    const { seed, events, held_out, persona, ablation, rows, terse } = built.recipe;
    const rowLimit = rows === null ? "" : `, lists of at most ${rows} rows`;
    lines.push(
      `Generator ${built.fingerprint}, seed ${seed}, worlds of ${grouped(events)} events.`,
      `Scenarios held out: ${held_out.join(", ") || "none"}.`,
      `Persona ${persona}, ablation ${ablation}${rowLimit}${terse ? ", terse" : ""}.`,
    );
  }
  if (curated) {
    const { from, too_long, near_duplicates } = curated;
    const duplicates = counted(near_duplicates, "near-duplicate");
    const skipped = `${grouped(too_long)} too long and ${duplicates}`;
    lines.push(`Curated from ${grouped(from)}, passing over ${skipped}.`);
  }
  return lines;
}

function table(heading: string, tally: Record<string, number>): string {
  const rows = Object.entries(tally).sort(([a], [b]) => Number(a) - Number(b) || compareText(a, b));
  const safeName = (name: string): string => name.replace(/[^\w ./-]/g, "_");
  const cells = rows.map(([name, traces]) => `| ${safeName(name)} | ${grouped(traces)} |`);
  return [`| ${heading} | Traces |`, "| --- | ---: |", ...cells].join("\n");
}
