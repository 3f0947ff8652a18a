import type { StoredRun } from "../../engine/run/metadata.js";
import { groupBy } from "../../support/collections.js";
import { UserError } from "../../support/errors.js";
import { readGradedRows } from "../graded-rows.js";
import { rankField } from "../leaderboard/build.js";
import { gatherField, type Listed } from "../leaderboard/field.js";
import type { Leaderboard } from "../leaderboard/leaderboard.js";
import type { GradedRow, Scoreboard } from "../scoreboard.js";
import { gainOf } from "../statistics/difference.js";

/** What an audit needs of a track. */
export interface AuditedTrack<Row extends GradedRow> {
  scoreboard: Scoreboard<Row>;
  display: {
    gistOf(row: Row): { truth: string; answer: string | null; flags: string[] };
    reasoningOf(row: Row): string | null;
  };
}

export interface DisputedCase {
  case_id: string;
  label: string;
  /** The groups that it lies in, such as its host and capture. */
  groups: Record<string, string>;
  /** `faults` says which parts of an answer were graded as wrong. */
  answers: {
    contestant: string;
    answer: string | null;
    faults: string[];
    reasoning: string | null;
  }[];
}

export interface RunAudit {
  format_version: 1;
  runs: string[];
  /** The cases that all the contestants played. */
  case_count: number;
  case_noun: string;
  /** The contestants whose answers count, best first. */
  best: { label: string; beats_floors: boolean }[];
  disputed: DisputedCase[];
}

const usualBest = 3;

/**
 * Finds the cases in which the best contestants all gave an answer, and none agreed with the label in
 * any repeat. Those are the labels likeliest to be wrong.
 */
export async function auditRuns<Row extends GradedRow>(
  { scoreboard, display }: AuditedTrack<Row>,
  runs: readonly StoredRun[],
  count = usualBest,
): Promise<RunAudit> {
  const field = await gatherField(scoreboard, runs);
  const best = bestContestants(rankField(scoreboard, field), scoreboard, count);
  if (best.length === 0) {
    throw new UserError(
      "No contestant is ranked: audit a run of a model or a detector, not of the oracle or floors.",
    );
  }
  const triesByContestant = await Promise.all(
    best.map(async ({ label }) => {
      const { run, id } = field.listed.find((one) => one.label === label) as Listed<Row>;
      // Read again, since a leaderboard's rows lack the reasoning.
      const rows = (await readGradedRows<Row>(run, { ...scoreboard, bulkyKeys: [] })).get(id) ?? [];
      return groupBy(rows, (row) => row.case_id);
    }),
  );

  const disputed = [...field.cases].flatMap((case_id): DisputedCase[] => {
    // Failing to answer is no opinion on the label.
    const answered = triesByContestant.map((tries) => tries.get(case_id)?.filter(hasOpinion) ?? []);
    const disagrees = (rows: Row[]): boolean =>
      rows.length > 0 && !rows.some((row) => scoreboard.succeeded(row));
    if (!answered.every(disagrees)) return [];
    const firsts = answered.map(([row]) => row as Row);
    const [first] = firsts as [Row];
    const groups = Object.entries(scoreboard.clusters)
      .map(([name, { of }]) => [name, of(first)] as const)
      .filter(([, group]) => group !== case_id);
    const answers = firsts.map((row, place) => ({
      contestant: best[place]?.label ?? "",
      answer: display.gistOf(row).answer,
      faults: display.gistOf(row).flags,
      reasoning: display.reasoningOf(row),
    }));
    return [
      { case_id, label: display.gistOf(first).truth, groups: Object.fromEntries(groups), answers },
    ];
  });
  return {
    format_version: 1,
    runs: field.runs.map(({ metadata }) => metadata.run_id),
    case_count: field.cases.size,
    case_noun: scoreboard.caseNoun,
    best,
    disputed,
  };
}

/** A row of no weight has no label of its own to dispute. */
function hasOpinion({ outcome, weight }: GradedRow & { weight: number }): boolean {
  return weight > 0 && (outcome === "answered" || outcome === "forced");
}

/** The top of the table. One that is no better than a floor counts only if none is better. */
function bestContestants<Row extends GradedRow>(
  { entries, ranked_by }: Leaderboard,
  { metrics }: Scoreboard<Row>,
  count: number,
): RunAudit["best"] {
  const metric = metrics.find(({ name }) => name === ranked_by);
  const ranked = entries
    .filter(({ rank }) => rank !== null)
    .map(({ label, versus_floor }) => {
      const lead = versus_floor?.value ?? null;
      return { label, beats_floors: lead === null || !metric || gainOf(metric, lead) > 0 };
    });
  const skilled = ranked.filter(({ beats_floors }) => beats_floors);
  return (skilled.length > 0 ? skilled : ranked).slice(0, count);
}
