import { expect, it } from "vitest";
import { toyScoreboard } from "../../../test/support/simulated-hosts.js";
import { errsEvery, writeToyRun } from "../../../test/support/toy-run.js";
import { workspace } from "../../../test/support/workspace.js";
import { auditRuns } from "./disputed-cases.js";
import { renderRunAudit } from "./render.js";

const word = (isBad) => (isBad ? "bad" : "good");
const track = {
  scoreboard: { ...toyScoreboard, bulkyKeys: ["why"] },
  display: {
    gistOf: (row) => ({
      truth: word(row.positive),
      answer: word(row.flagged),
      flags: row.why ? ["miss"] : [],
    }),
    reasoningOf: (row) => row.why ?? null,
  },
};
const idsOf = ({ disputed }) => disputed.map(({ case_id }) => case_id);

it("lists the cases that the best all get wrong, whatever the oracle and the weak say", async () => {
  const space = workspace();
  const runs = [
    writeToyRun(space, "one", {
      "a/p": { flags: errsEvery(40), row: () => ({ why: "It beacons.\nOften." }) },
      "weak/p": errsEvery(3),
      "oracle/p": { flags: (unit) => unit.positive, kind: "oracle" },
    }),
    writeToyRun(space, "two", { "b/p": errsEvery(60) }),
  ];
  const audit = await auditRuns(track, runs);
  expect(audit.best.map(({ label }) => label)).toEqual(["b/p", "a/p"]);
  expect(idsOf(audit)).toEqual(["u000", "u120"]);
  expect(renderRunAudit(audit)).toContain(
    "u120: labelled bad; host h0\n  b/p: good\n  a/p: good; miss (It beacons. Often.)",
  );
  expect(idsOf(await auditRuns(track, runs, 1))).toEqual(["u000", "u060", "u120", "u180"]);
});

it("takes no answer for no opinion, and one right repeat for agreement", async () => {
  const player = {
    flags: (unit, repeat) => (unit.n === 50 && repeat === 1 ? unit.positive : errsEvery(50)(unit)),
    row: (unit) => (unit.n === 100 ? { outcome: "invalid" } : {}),
  };
  const run = writeToyRun(workspace(), "one", { "a/p": player }, { repeats: 2 });
  expect(idsOf(await auditRuns(track, [run]))).toEqual(["u000", "u150"]);
});

it("warns when nobody beats the floors, and refuses a run of the oracle alone", async () => {
  const space = workspace();
  const weak = await auditRuns(track, [writeToyRun(space, "one", { "weak/p": errsEvery(3) })]);
  expect(renderRunAudit(weak)).toMatch(
    /67 of 200 units.*No contestant beats the floors.*lists the other 17/s,
  );
  const oracle = writeToyRun(space, "two", {
    "oracle/p": { flags: (unit) => unit.positive, kind: "oracle" },
  });
  await expect(auditRuns(track, [oracle])).rejects.toThrow("No contestant is ranked");
});
