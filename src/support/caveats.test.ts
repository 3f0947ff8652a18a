import { expect, it } from "vitest";
import { hasCaveat, mergeCaveats, readCaveats, storeCaveats } from "./caveats.js";

it("goes by a caveat's kind, whatever its words", () => {
  const stored = storeCaveats([
    { kind: "labels", text: "Recordings were labelled by Synthetic Labs." },
  ]);
  expect([hasCaveat(stored, "synthetic_data"), hasCaveat(stored, "labels")]).toEqual([false, true]);
});

it("gives kinds to the plain sentences that socbench 0.1 stored", () => {
  const caveats = [
    "The traffic is synthetic.",
    "The positives include 6 synthetic attacks, injected into real traffic.",
    "Unlabelled flows are assumed to be benign.",
  ];
  expect(readCaveats({ caveats }).map(({ kind }) => kind)).toEqual([
    "synthetic_data",
    "injected_attacks",
    "other",
  ]);
});

it("merges a sentence that both have into one, of the later kind", () => {
  const later = storeCaveats([{ kind: "labels", text: "B." }]);
  expect(mergeCaveats({ caveats: ["A.", "B."] }, later)).toEqual({
    caveats: ["A.", "B."],
    caveat_kinds: ["other", "labels"],
  });
});
