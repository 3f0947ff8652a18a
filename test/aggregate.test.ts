import { beforeAll, describe, expect, it } from "vitest";
import { saveMetadata } from "../src/engine/run/metadata.js";
import { aggregateAblations } from "../src/library.js";
import { playRun } from "../src/results/play-run.js";
import { detectionTrack } from "../src/tracks/detection/track.js";
import { smallNetwork } from "./support/small-network.js";
import { workspace } from "./support/workspace.js";

const space = workspace();
const config = space.config();
const dataset = space.write("flows.csv", smallNetwork());
const play = (request) =>
  playRun(detectionTrack, config, {
    dataset,
    providers: ["oracle"],
    personas: ["soc_analyst"],
    mode: "full",
    ...request,
  });
const id = "oracle/soc_analyst";

describe("aggregateAblations", () => {
  let runs: object;
  let hash: string;
  beforeAll(async () => {
    await play({ ablation: "tools_off", limit: 4 });
    runs = {
      main: await play({}),
      sameCases: await play({ limit: 20, mode: "all" }),
      toolsOff: await play({ ablation: "tools_off", limit: 20 }),
      smoke: await play({ ablation: "playbooks_off", mode: "smoke" }),
    };
    hash = runs.main.metadata.dataset_hash;
  });

  it("gives main minus the ablation on common cases, from the latest runs of the same mode", async () => {
    const { path, summary } = await aggregateAblations(config, hash.slice(0, 6));
    expect(path).toBe(space.path("ablations", hash, "7", "ablation_summary.json"));
    expect(space.readJson(path)).toEqual(summary);
    expect(summary.delta_details.tools_off_to_main[id]).toMatchObject({
      main_run_id: runs.main.metadata.run_id,
      ablation_run_id: runs.toolsOff.metadata.run_id,
      case_count: 20,
    });
    const [main, ablated] = [runs.sameCases, runs.toolsOff].map((run) => run.summary.scoring[id]);
    const delta = (read) => expect.closeTo(read(main) - read(ablated), 9);
    expect(summary.deltas.tools_off_to_main[id]).toMatchObject({
      per_flow_f1: delta((scoring) => scoring.per_flow_f1_macro),
      per_pair_f1: delta((scoring) => scoring.per_pair_f1_macro),
      per_host_f1: delta((scoring) => scoring.per_host_f1_macro),
      verdict_accuracy: delta((scoring) => scoring.verdict.accuracy),
      verdict_coverage_adjusted_recall: delta(
        (scoring) => scoring.verdict.coverage_adjusted_recall,
      ),
      first_pass_valid_rate: 0,
      cost_usd: 0,
    });
    expect(summary.delta_details.tools_off_to_main[id].figures.per_flow_f1.low).toBeGreaterThan(0);
    expect(summary.deltas.playbooks_off_to_main).toEqual({});
    expect(summary.missing_ablations).toEqual(
      expect.arrayContaining(["flows_inline", "addresses_masked"]),
    );
    expect(summary.caveats[0]).toContain("no main run of the same model and mode");
  });

  it("passes over a later run of another model", async () => {
    const later = await play({ ablation: "tools_off", limit: 2 });
    later.metadata.contestants[0].model = "another";
    saveMetadata(later);
    const { summary } = await aggregateAblations(config, hash);
    expect(summary.delta_details.tools_off_to_main[id].ablation_run_id).toBe(
      runs.toolsOff.metadata.run_id,
    );
  });

  it("says so where there is no such data set, or no main run", async () => {
    await expect(aggregateAblations(config, "zz")).rejects.toThrow(`choose from ${hash}`);
    await expect(aggregateAblations(config, hash, 8)).rejects.toThrow("No graded main run");
  });
});
