import { expect, it } from "vitest";
import { inBoardOrder } from "./board-order.js";

it("follows the leaderboard, and drops only a ceiling that repeats another", () => {
  const entries = [
    ...["best", "second"].map((label) => ({ label, section: "ranked" as const })),
    ...["oracle/a", "oracle/b", "oracle/c"].map((label) => ({
      label,
      section: "ceiling" as const,
    })),
  ];
  const values = { "oracle/b": 1, "oracle/c": 0.9, second: 1, "oracle/a": 1, best: 1 };
  const rows = Object.entries(values).map(([label, value]) => ({ label, value }));
  const labels = inBoardOrder(rows, entries, ({ value }) => value).map(({ label }) => label);
  expect(labels).toEqual(["best", "second", "oracle/a", "oracle/c"]);
});
