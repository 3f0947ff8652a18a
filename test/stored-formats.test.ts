// What users stored with a release must open whole in every later one. Each archive is a working folder of one
// release, made by scripts/write-stored-example.ts, and is never edited.
import { readdirSync, readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { investigate, listRuns, rescore, run, verify } from "../src/index.js";
import { packagePath } from "../src/support/package-files.js";
import { workspace } from "./support/workspace.js";

describe.each(readdirSync(packagePath("test", "stored")))("%s", (archive) => {
  function unpacked() {
    const space = workspace();
    for (const [name, bytes] of Object.entries(
      unzipSync(readFileSync(packagePath("test", "stored", archive))),
    ))
      space.write(name, bytes);
    const config = space.config();
    const runOf = (track) => listRuns(config).find(({ metadata }) => metadata.track === track);
    return { ...space, config, runOf };
  }
  const answersIn = ({ readJsonl }, { dir }, keep) =>
    Object.fromEntries(
      readJsonl(dir, "eval_units_summary.jsonl")
        .filter(keep)
        .map((row) => [
          row.rendering_id,
          [row.verdict, row.gold_label, expect.closeTo(row.confidence, 3)],
        ]),
    );

  it.each(["detection", "investigation"])(
    "grades its %s run again to the same figures",
    async (track) => {
      const space = unpacked();
      const { dir } = space.runOf(track);
      const { scoring, rendering_count } = space.readJson(dir, "summary.json");
      expect(rendering_count).toBeGreaterThan(0);
      expect((await rescore(space.config, dir)).summary).toMatchObject({
        scoring,
        rendering_count,
        complete: true,
      });
    },
  );

  it("scores its index with its models as they scored it then", async () => {
    const space = unpacked();
    const before = space.runOf("detection");
    const detectors = ["encoder", "trees"].map((name) => `${name}:${space.path("models", name)}`);
    const after = await run(space.config, { datasetHash: before.metadata.dataset_hash, detectors });
    const expected = answersIn(space, before, (row) => row.provider !== "mock");
    const rows = space.readJsonl(after.dir, "eval_units_summary.jsonl");
    expect(rows.length).toBeGreaterThan(0);
    expect(
      Object.fromEntries(
        rows.map((row) => [row.rendering_id, [row.verdict, row.gold_label, row.confidence]]),
      ),
    ).toEqual(expected);
  });

  it("lets the oracle solve its episodes", async () => {
    const { config, runOf } = unpacked();
    const episodes = runOf("investigation").metadata.dataset_hash;
    const { summary } = await investigate(config, { episodes, providers: ["oracle"] });
    expect(summary.scoring["oracle/incident_responder"].intervals.solved_rate.value).toBe(1);
  });

  it.each(["detection", "investigation"])("verifies its %s bundle", async (track) => {
    const { config, path } = unpacked();
    expect(await verify(config, path("bundles", `${track}.zip`))).toMatchObject({ verified: true });
  });

  it("reads its traces", async () => {
    const { socbench } = unpacked();
    const { code, json } = await socbench([
      "traces",
      "curate",
      "traces",
      "--count",
      "2",
      "--out",
      "slice",
      "--json",
    ]);
    expect([code, json().trace_count]).toEqual([0, 2]);
  });
});
