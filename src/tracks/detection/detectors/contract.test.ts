import { beforeAll, describe, expect, it } from "vitest";
import { indexFlows, twoSmallNetworks } from "../../../../test/support/two-networks.js";
import { workspace } from "../../../../test/support/workspace.js";
import { plannedCases } from "../../../engine/run/metadata.js";
import { playRun } from "../../../results/play-run.js";
import { Corpus } from "../corpus/corpus.js";
import { viewOfFlows } from "../scan/view-of-flows.js";
import { detectionTrack } from "../track.js";
import { detectorTypes, loadDetector } from "./registry.js";

const space = workspace();
const config = space.config();
const flows = twoSmallNetworks();
let index, flippedIndex, views;

beforeAll(async () => {
  index = await indexFlows(space, config, flows);
  const flipped = flows.map((flow) => ({
    ...flow,
    label: flow.label === "benign" ? "malicious" : "benign",
  }));
  flippedIndex = await indexFlows(space, config, flipped, "flipped/flows.csv");
  const run = await play(index, "always_benign");
  const corpus = await Corpus.open(index.path, plannedCases(run));
  views = await Promise.all(plannedCases(run).map((id) => corpus.view(id)));
  const rows = views.flatMap((view) =>
    view.flows.map(({ flow_id }) => `${flow_id},${flow_id % 3 === 0 ? 0.9 : 0.1}`),
  );
  space.write("scores.csv", ["flow_id,score", ...rows].join("\n"));
  return () => corpus.close();
});

function play({ path }, reference) {
  return playRun(detectionTrack, config, {
    datasetHash: path,
    mode: "all",
    detectors: [reference],
  });
}

describe.each(detectorTypes.names())("the detector %s", (name) => {
  const reference = name === "predictions" ? `predictions:${space.path("scores.csv")}` : name;
  const load = () => {
    const captureIds = index.manifest.captures.map((capture) => capture.capture_id);
    return loadDetector(reference, { config, index: { path: index.path, captureIds } });
  };
  const scoresOf = async (detector, view) => Array.from(await detector.score(view));

  it("gives each flow a score from 0 to 1, and changes nothing that it is shown", async () => {
    const detector = await load();
    for (const view of views) {
      const before = structuredClone([view.unit, view.flows]);
      const scores = await scoresOf(detector, view);
      expect(scores.filter((score) => score >= 0 && score <= 1)).toHaveLength(view.flows.length);
      expect([view.unit, view.flows]).toEqual(before);
    }
  });

  it("gives the same scores and settings when loaded again, whatever it scored before", async () => {
    const [first, second] = [await load(), await load()];
    const forwards = [];
    const backwards = [];
    for (const view of views) forwards.push(await scoresOf(first, view));
    for (const view of views.toReversed()) backwards.unshift(await scoresOf(second, view));
    expect([backwards, second.settings]).toEqual([forwards, first.settings]);
  });

  it("scores flows that have only addresses and times", async () => {
    const kept = ["flow_id", "src_ip", "dst_ip", "ts_start"];
    const bare = views[0].flows.map((flow) =>
      Object.fromEntries(
        Object.entries(flow).map(([key, value]) => [key, kept.includes(key) ? value : null]),
      ),
    );
    const scores = await scoresOf(await load(), viewOfFlows(bare, true));
    expect(scores.filter((score) => score >= 0 && score <= 1)).toHaveLength(bare.length);
  });

  it("answers every unit of a run, and alike when the labels are flipped", async () => {
    const answersOf = ({ dir }) =>
      space
        .readJsonl(dir, "eval_units_summary.jsonl")
        .map((row) =>
          JSON.stringify([
            row.eval_unit_id,
            row.outcome,
            row.verdict,
            row.predicted_malicious_flow_ids,
          ]),
        )
        .sort();
    const answers = answersOf(await play(index, reference));
    expect(answers.filter((answer) => answer.includes('"answered"'))).toHaveLength(views.length);
    expect(answersOf(await play(flippedIndex, reference))).toEqual(answers);
  });
});
