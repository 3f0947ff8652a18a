import { expect, it } from "vitest";
import { cpuSeconds, measureScores } from "./measure.js";

function burn(seconds) {
  for (const end = cpuSeconds() + seconds; cpuSeconds() < end; );
}
const viewWith = (capture = {}) => ({ flows: [{}], scopes: { capture } });
// At this price a dollar is a second.
const detector = (score, more) => ({ kind: "detector", usdPerCpuHour: 3600, score, ...more });

it("charges a detector its own CPU time, and not what others use while it waits for the index", async () => {
  const view = viewWith({ sentBy: async () => burn(0.4) });
  const { costUsd } = await measureScores(
    detector(async ({ scopes }) => {
      burn(0.02);
      await scopes.capture.sentBy("a");
      burn(0.02);
      return [1];
    }),
    view,
  );
  expect(costUsd).toBeGreaterThanOrEqual(0.04);
  expect(costUsd).toBeLessThan(0.4);
});

it("scores a unit once for all who stand behind the detector", async () => {
  let calls = 0;
  const [counting, view] = [detector(() => [++calls]), viewWith()];
  const [first, second] = await Promise.all([
    measureScores(counting, view),
    measureScores(counting, view),
  ]);
  expect([calls, second]).toEqual([1, first]);
});

it.each([
  [{ kind: "floor" }, { costUsd: 0 }],
  [{ usdPerCpuHour: undefined }, { costUsd: null }],
  [{ precomputed: true }, { costUsd: null, latencyMs: null }],
])("gives a detector with %o the figures %o", async (more, expected) => {
  expect(
    await measureScores(
      detector(() => [0], more),
      viewWith(),
    ),
  ).toMatchObject(expected);
});
