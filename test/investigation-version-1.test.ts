// The fixture is a run of socbench 0.1.0 and its bundle, with poison and pinned tools. In it the script `careless`
// searches with nested queries, quotes only `"timestamp":`, names a wrong host, and closes the attack.
import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { expect, it } from "vitest";
import { leaderboard, listRuns, verify } from "../src/index.js";
import { packagePath } from "../src/support/package-files.js";
import { forged } from "./support/bundles.js";
import { workspace } from "./support/workspace.js";

const careless = "careless/incident_responder";
const saysSo = expect.stringMatching(
  /played under version 1 .* ranked by today's grades, of version 2/,
);

function unpacked(archive = "fixtures/investigation-version-1.zip") {
  const space = workspace();
  const files = unzipSync(readFileSync(packagePath("test", archive)));
  for (const [name, bytes] of Object.entries(files)) space.write(name, bytes);
  return { ...space, config: space.config() };
}

const solvedIn = ({ entries }) =>
  entries.find(({ label }) => label === careless).scores.solved_rate.value;

it("ranks a released run by today's grades, and says so", async () => {
  const { config, readJson } = unpacked();
  const [{ dir }] = listRuns(config);
  expect(readJson(dir, "summary.json").scoring[careless].solved_rate).toBe(1);
  const board = await leaderboard(config, [dir]);
  expect([board.ranked_by, solvedIn(board)]).toEqual(["solved_rate", 0]);
  expect(board.caveats).toContainEqual(saysSo);
  expect(readJson(dir, "summary.json").grader_version).toBe(2);
});

it("verifies a released bundle by the searches, prompts and grades of its time", async () => {
  const { config, path } = unpacked();
  const verification = await verify(config, path("bundle"));
  expect(verification).toMatchObject({ verified: true });
  expect(JSON.stringify(verification)).not.toContain("prompts or playbooks of its own");
});

it("ranks a released bundle by today's grades, and says so", async () => {
  const { code, json } = await unpacked().socbench(["leaderboard", "bundle", "--json"]);
  expect([code, solvedIn(json().tables[0])]).toEqual([0, 0]);
  expect(json().tables[0].caveats).toContainEqual(saysSo);
});

it.each([
  [
    "a row",
    { "eval_units_summary.jsonl": (rows) => Object.assign(rows[0], { solved: !rows[0].solved }) },
  ],
  [
    "a figure",
    { "summary.json": ({ scoring }) => Object.assign(scoring[careless], { host_f1: 1 }) },
  ],
  [
    "the grader's version",
    { "summary.json": (summary) => Object.assign(summary, { grader_version: 2 }) },
  ],
])("refuses a released bundle in which %s is forged", async (_name, edits) => {
  const space = unpacked();
  expect(await verify(space.config, forged(space, "bundle", edits))).toMatchObject({
    verified: false,
  });
});

it("passes released traces", async () => {
  const { socbench } = unpacked("stored/version-1.zip");
  expect(await socbench(["traces", "check", "traces"])).toMatchObject({ code: 0 });
});
