import type { Config } from "../config/schema.js";
import { plannedCases, type StoredRun } from "../engine/run/metadata.js";
import { gradedRowBase } from "../results/attempt-rows.js";
import { type GradedRow, measure, type Scoreboard } from "../results/scoreboard.js";
import type { Grader } from "../results/track.js";
import type { JsonObject } from "../support/json.js";
import { capitalised } from "../support/text.js";
import type { DefaultFindings, Display } from "./display.js";

/** By default a row's `truth`, `answer` and `reasoning` are shown, if its grader gives them. */
export function completeDisplay<Row extends GradedRow, View>(
  declared: Partial<Display<Row>>,
  scoreboard: Scoreboard<Row>,
  openGrader: (config: Config, run: StoredRun) => Promise<Grader<Row, View>>,
): Display<Row> {
  const [ranking = ""] = scoreboard.headline;
  const metric = scoreboard.metrics.find(({ name }) => name === ranking);
  const clusters = Object.entries(scoreboard.clusters);
  return {
    // The finest clustering is the cases themselves.
    slices: clusters
      .slice(clusters.length > 1 ? 1 : 0)
      .map(([name, { of }]) => ({ name, label: capitalised(name), metric: ranking, of })),
    tabs: scoreboard.exhibits ? [{ view: "details", label: "Details" }] : [],
    personaMetric: ranking,
    words: { success: "right", failure: "wrong", score: metric?.label ?? "Score" },
    flags: [],
    gistOf: (row) => ({
      truth: textAt(row, "truth") ?? "",
      answer: textAt(row, "answer"),
      succeeded: scoreboard.succeeded(row),
      score: metric ? measure(metric, [{ ...row, weight: 1 }]) : null,
      flags: [],
    }),
    reasoningOf: (row) => textAt(row, "reasoning"),
    async findings(config, run, record, contestant): Promise<DefaultFindings> {
      const grader = await openGrader(config, run);
      try {
        const grade = await grader.grade(record, contestant);
        const base = gradedRowBase({ record, contestant, unitId: record.started.case_id });
        const succeeded = scoreboard.succeeded({ ...base, ...grade } as GradedRow as Row);
        return {
          kind: "default",
          succeeded,
          answer: record.ended.answer,
          grade: grade as JsonObject,
        };
      } finally {
        grader.close();
      }
    },
    playableCases: plannedCases,
    ...declared,
  };
}

/** A key of a row as people read it. Null if the row has no such key. */
export function textAt(row: object, key: string): string | null {
  const value = (row as Record<string, unknown>)[key];
  if (value === undefined || value === null) return null;
  return Array.isArray(value)
    ? value.join(", ")
    : typeof value === "object"
      ? JSON.stringify(value)
      : String(value);
}
