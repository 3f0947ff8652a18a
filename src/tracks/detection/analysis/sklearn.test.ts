import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { scoreDetection } from "../grading/scoring.js";
import { lensScores } from "../grading/unit-grade.js";

// Made by test/fixtures/sklearn-vectors.py.
const fixture = JSON.parse(
  readFileSync(new URL("../../../../test/fixtures/sklearn-metrics.json", import.meta.url), "utf8"),
);
const close = (value) => (value === null ? null : expect.closeTo(value, 10));

describe(`against scikit-learn ${fixture.scikit_learn}`, () => {
  it.each(fixture.verdicts)(
    "verdict figures, vector %#",
    ({ gold, said, tries, confidence, expected }) => {
      const rows = [...gold].map((bit, i) => ({
        gold_label: bit === "0" ? "benign" : i % 2 ? "mixed" : "malicious",
        verdict: said[i] === "1" ? "malicious" : "benign",
        confidence: confidence[i],
        weight: 1 / Number(tries[i]),
        unit_first_pass_valid: true,
      }));
      const { brier, ...rates } = expected;
      const verdict = Object.fromEntries(
        Object.entries(rates).map(([name, value]) => [name, close(value)]),
      );
      expect(scoreDetection(rows)).toMatchObject({
        verdict,
        all_attempts: { verdict },
        brier_score: close(brier),
      });
    },
  );

  it("precision, recall and F1 of a unit through each lens", () => {
    expect(fixture.units).toHaveLength(40);
    for (const { destinations, gold, flagged, expected } of fixture.units) {
      const flows = [...destinations].map((last, flow_id) => ({
        flow_id,
        src_ip: "10.0.0.1",
        dst_ip: `10.0.1.${last}`,
      }));
      const labels = [...gold].map((bit) => (bit === "1" ? "malicious" : "benign"));
      const figures = Object.entries(expected).flatMap(([lens, scores]) =>
        Object.entries(scores).map(([name, value]) => [`per_${lens}_${name}`, close(value)]),
      );
      const predicted = flows.filter((_, i) => flagged[i] === "1");
      expect(lensScores({ flows, labels }, predicted)).toEqual(Object.fromEntries(figures));
    }
  });
});
