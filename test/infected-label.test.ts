import { expect, it } from "vitest";
import { playRun } from "../src/results/play-run.js";
import { buildIndex } from "../src/tracks/detection/indexing/build-index.js";
import { detectionTrack } from "../src/tracks/detection/track.js";
import { smallNetwork } from "./support/small-network.js";
import { workspace } from "./support/workspace.js";

const space = workspace();
const config = space.config();
const known = space.write("logs/known/flows.csv", smallNetwork());
// The floor tcp_not_web flags host 0 of these, and not host 1.
const unknown = space.write(
  "logs/unknown/flows.csv",
  smallNetwork((_, host) => ({
    src_ip: `10.9.0.${host + 1}`,
    label: "unknown",
    dst_port: host === 0 ? 4444 : 443,
  })),
);
const rules = (...lines) =>
  space.write(`${lines.length}.csv`, ["src_ip,label", ...lines].join("\n"));

async function scoringOf(request) {
  const { manifest } = await buildIndex(config, { paths: [known, unknown], ...request });
  const asked = {
    datasetHash: manifest.dataset_hash,
    providers: ["oracle"],
    personas: ["soc_analyst"],
  };
  const run = await playRun(
    detectionTrack,
    config,
    { ...asked, detectors: ["tcp_not_web"], mode: "all" },
    {},
  );
  return { manifest, scoring: run.summary.scoring };
}

/** Without what the label may change, and what is measured anew in each run. */
function otherFigures({ hosts, intervals, outcomes: _, cost_per_unit_usd: _cost, ...figures }) {
  const { infected: _all, infected_played: _played, infected_caught: _caught, ...byHost } = hosts;
  const { hosts_caught: _interval, ...otherIntervals } = intervals;
  return { figures, byHost, otherIntervals };
}

it("counts an infected host in hosts caught, and in nothing else", async () => {
  const before = await scoringOf({});
  const after = await scoringOf({ labels: rules("10.9.0.1,infected", "10.9.0.2,Infected") });

  expect(after.manifest.strata["pair_timeline:infected"]).toBe(6);
  expect(after.manifest.unlabelled_flow_count).toBe(before.manifest.unlabelled_flow_count);
  const [oracle, floor] = ["oracle/soc_analyst", "tcp_not_web/single_shot"];
  expect(before.scoring[floor].hosts).toMatchObject({ infected: 8, infected_caught: 0 });
  expect(after.scoring[floor].hosts).toMatchObject({ infected: 10, infected_caught: 1 });
  expect(after.scoring[floor].intervals.hosts_caught.value).toBeCloseTo(0.1);
  expect(after.scoring[oracle].hosts).toMatchObject({
    infected_caught: 10,
    every_unit_played: true,
  });
  for (const id of [oracle, floor])
    expect(otherFigures(after.scoring[id])).toEqual(otherFigures(before.scoring[id]));
});

it("keeps a file's malicious flows, and takes back its benign ones", async () => {
  const { manifest } = await buildIndex(config, {
    paths: [known],
    labels: rules("10.0.0.1,infected"),
  });
  expect(manifest.strata).toMatchObject({
    "pair_timeline:malicious": 8,
    "pair_timeline:infected": 2,
  });
});

it("refuses the label without a host", async () => {
  const labels = space.write("no-host.csv", "dst_port,label\n443,infected\n");
  await expect(buildIndex(config, { paths: [known], labels })).rejects.toThrow(
    /line 2.*Give its address as src_ip/,
  );
});
