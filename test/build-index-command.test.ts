import { existsSync, readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { csvOf, samples, start, textOf } from "./support/flow-files.js";
import { workspace } from "./support/workspace.js";

it("tells a person what it found, and a script the same in JSON, in any time zone", async () => {
  const space = workspace();
  space.write("lab/flows", textOf(samples.find((sample) => sample.format === "argus")));
  const human = await space.socbench(["build-index", "lab"], { TZ: "Asia/Tokyo" });
  const hash = /^dataset_hash=([\da-f]{16})/.exec(human.stdout)[1];
  expect(human.stdout).toContain(
    "Read 1 file (1 argus): 2 flows kept, 1 row skipped by rule, 0 rejected.",
  );
  expect(human.stdout).toMatch(/^lab +2023-11-14 22:13 /m);
  expect(human.stdout).toContain(`Next: socbench run --dataset-hash ${hash}`);

  const script = await space.socbench(["build-index", "lab", "--json", "--rebuild"], {
    TZ: "America/Denver",
  });
  expect(script.json()).toMatchObject({
    dataset_hash: hash,
    path: `indexes/${hash}`,
    cached: false,
    flow_count: 2,
    malicious_flow_count: 1,
    benign_flow_count: 0,
    unlabelled_flow_count: 1,
    rejected_row_count: 0,
    eval_unit_count: 2,
    strata: { "pair_timeline:malicious": 1 },
  });
});

it("leaves a sound folder after a killed build, and after two builds at once", async () => {
  const space = workspace();
  const rows = Array.from({ length: 20_000 }, (_, n) => ({
    src_ip: "10.0.0.1",
    dst_ip: `10.1.0.${n % 9}`,
    ts_start: start + n,
  }));
  space.write("lab/flows", csvOf(rows));
  const stored = () =>
    existsSync(space.path("indexes")) ? readdirSync(space.path("indexes")) : [];

  const { child, ended } = space.start(["build-index", "lab"]);
  while (stored().length === 0 && child.exitCode === null) await sleep(5);
  child.kill("SIGKILL");
  await ended;
  expect(stored()).toEqual([expect.stringMatching(/^\.draft-/)]);

  const builds = await Promise.all(
    [[], ["--rebuild"]].map((flags) => space.socbench(["build-index", "lab", "--json", ...flags])),
  );
  expect(builds.map(({ code }) => code)).toEqual([0, 0]);
  expect(stored()).toEqual([builds[0].json().dataset_hash]);
  expect(space.readJsonl(builds[1].json().path, "eval_units.jsonl")).toHaveLength(27);
});
