import { capitalised, counted, grouped } from "../../support/text.js";
import { lostSpendMark, reliabilityMarks } from "../reliability/sentences.js";
import { about, duration, fixed, interval, priced, unknown } from "../wording.js";
import type { Leaderboard, LeaderboardEntry } from "./leaderboard.js";

/** A column as people read it, in the terminal or in Markdown. */
export interface ShownColumn {
  heading: string;
  /** The figure, and what qualifies it. */
  cell(entry: LeaderboardEntry): [figure: string, detail: string];
  /** The effective number of clusters behind it. */
  footer: string;
}

export function shownColumns(board: Leaderboard, between: string): ShownColumn[] {
  const comparable = board.entries.filter((entry) => entry.section !== "unranked");
  const efficacy = board.columns.map(({ name, label }): ShownColumn => {
    const counts = comparable.flatMap(({ scores }) => scores[name]?.effective_clusters || []);
    return {
      heading: label,
      cell: ({ scores: { [name]: score } }) =>
        score && score.value !== null
          ? [
              fixed(score.value),
              score.low === null ? "" : interval(score, (bound) => fixed(bound, 2), between),
            ]
          : [unknown, ""],
      footer: counts.length > 0 ? about(Math.min(...counts)) : "",
    };
  });
  const plain = (heading: string, cell: ShownColumn["cell"]): ShownColumn => ({
    heading,
    cell,
    footer: "",
  });
  const k = Math.max(1, ...board.entries.map((entry) => Object.keys(entry.pass_k ?? {}).length));
  return [
    ...efficacy,
    plain(`Cost per ${board.case_noun}`, (entry) => [
      priced(entry.cost_per_case_usd),
      lostSpendMark(entry.reliability),
    ]),
    plain("Time p50 (p95)", ({ latency_ms: { p50, p95 } }) => [
      duration(p50),
      p95 === null ? "" : duration(p95),
    ]),
    plain(k > 1 ? `Valid (pass^${k})` : "Valid", ({ first_pass_valid_rate: valid, pass_k }) => [
      fixed(valid),
      k > 1 && pass_k?.[k] !== undefined ? fixed(pass_k[k]) : "",
    ]),
  ];
}

/** What an entry is, in a few words. */
export function descriptionOf(entry: LeaderboardEntry, noun: string): string[] {
  const { kind, model, section, budget_multiplier, best_persona } = entry;
  const what =
    kind === "scripted" ? "scripted" : kind === "oracle" ? "knows the answers" : (model ?? kind);
  return [
    what,
    ...reliabilityMarks(entry.reliability),
    ...(budget_multiplier === 1 ? [] : [`budget ×${budget_multiplier}`]),
    ...(best_persona === null ? [] : [`best: ${best_persona}`]),
    ...(section === "unranked" ? [counted(entry.cases_scored, noun)] : []),
  ];
}

export const sectionTitles: Record<LeaderboardEntry["section"], string> = {
  ranked: "",
  unranked: "Not ranked",
  pooled: "Personas pooled",
  ceiling: "Ceiling",
  floor: "Floors",
};

export function titleOf(board: Leaderboard): string {
  const {
    track,
    case_count,
    positive_case_count,
    case_noun,
    clusters,
    dataset_hash,
    columns,
    runs,
  } = board;
  const hash = dataset_hash.slice(0, 12);
  const data = `${capitalised(track)} on ${board.suite ? `the suite ${board.suite} (${hash})` : `data set ${hash}`}`;
  const named = runs.map(({ run_id }, i) =>
    runs.length === 1 ? `Run ${run_id}.` : `Run ${i + 1}: ${run_id}.`,
  );
  if (case_count === 0) return [`${data}.`, ...named].join(" ");
  const cases = `${counted(case_count, case_noun)} in common, ${grouped(positive_case_count)} positive`;
  const from =
    clusters.name === case_noun ? "" : `, from ${counted(clusters.count, clusters.name)}`;
  const order = columns[0]
    ? [`Ranked by ${columns[0].label} over all attempts; 95% intervals by ${clusters.name}.`]
    : [];
  return [`${data}: ${cases}${from}.`, ...order, ...named].join(" ");
}
