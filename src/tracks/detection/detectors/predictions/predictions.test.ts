import { existsSync } from "node:fs";
import { relative } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { workspace } from "../../../../../test/support/workspace.js";
import { playRun } from "../../../../results/play-run.js";
import { withDatabase, writeParquet } from "../../../../support/database.js";
import { buildIndex } from "../../indexing/build-index.js";
import { detectionTrack } from "../../track.js";
import { loadPredictions } from "./predictions.js";

const space = workspace();
const config = space.config();
// 1700000000 is 2023-11-14T22:13:20Z.
const traffic = `src_ip,dst_ip,ts_start,protocol,src_port,dst_port,flow_duration_ms,label
10.0.0.1,203.0.113.9,1700000000,TCP,50001,4444,30000,malicious
10.0.0.1,203.0.113.9,1700000010,TCP,50002,443,100,benign
10.0.0.2,198.51.100.7,1700000020,UDP,123,123,10,benign
10.0.0.2,198.51.100.7,1700000052,UDP,123,123,10,benign
2001:db8::1,2001:db8::2,1700000100,TCP,50003,22,100,malicious
`;
const good = "flow_id,score\n0,0.9\n1,0.1\n2,0\n3,0.25\n4,1\n";
const index = await buildIndex(config, { paths: [space.write("net/flows.csv", traffic)] });

async function load(content, threshold) {
  const said = [];
  const log = { info: (text) => said.push(text), warn: (text) => said.push(text) };
  const detector = await loadPredictions(space.write("given.csv", content), {
    config,
    index,
    threshold,
    log,
  });
  const scores = detector.score({ flows: [0, 1, 2, 3, 4].map((flow_id) => ({ flow_id })) });
  return {
    detector,
    scores,
    said,
    flagged: scores.flatMap((score, id) => (score >= detector.threshold ? id : [])),
  };
}

describe("scores by flow_id", () => {
  it.each([
    ["plain", good],
    ["in gzip", gzipSync(good)],
    ["in UTF-16", Buffer.from(`\ufeff${good}`, "utf16le")],
    [
      "from a spreadsheet",
      'Export\r\n\r\nScore;Flow ID;Note\r\n0,9;0;"a;\r\nb"\r\n10%;1;\r\n0;2,0;\r\n;;\r\n2,5E-01;3;\r\n1;4;',
    ],
    [
      "as a JSON array",
      JSON.stringify(
        [0.9, 0.1, 0, 0.25, 1].map((score, flow_id) => ({ flow_id, score })),
        null,
        2,
      ),
    ],
    [
      "as JSON lines",
      [0.9, 0.1, 0, 0.25, 1].map((score, flow_id) => JSON.stringify({ flow_id, score })).join("\n"),
    ],
  ])("reads them %s", async (_, content) =>
    expect((await load(content)).scores).toEqual([0.9, 0.1, 0, 0.25, 1]),
  );

  it("reads Parquet, and takes a 32-bit score for what was written", async () => {
    const path = space.path("scores.parquet");
    await withDatabase((database) =>
      writeParquet(database, "SELECT range AS flow_id, 0.7::FLOAT AS score FROM range(5)", path),
    );
    expect(
      (await loadPredictions(path, { config, index })).score({ flows: [{ flow_id: 4 }] }),
    ).toEqual([0.7]);
  });

  it.each([
    [good.replace("3,0.25\n", ""), /is missing 1 flow of this index, first the flow_id 3/],
    [`${good}5,0.5\n`, /line 7: the flow_id "5" is unknown/],
    [`${good}1.5,0.5\n`, /line 7: the flow_id "1.5" is unknown/],
    [`${good},0.5\n`, /line 7: the flow_id "" is unknown/],
    [`${good}2,0\n`, /line 7: the flow_id 2 is a duplicate/],
    ...["", "NaN", "Infinity", "high", "0x1", "1e999"].map((text) => [
      good.replace("0.25", text),
      /line 5: the score .* is not a number/,
    ]),
    [good.replace("0.25", "0,25"), /line 5, doesn't have the header's 2 cells/],
    [good.replace("0.25", "25"), /outside 0 to 1, such as 25: give --threshold/],
    ["id,p\n0,1\n", /give the columns flow_id and score/],
    [
      "flow_id,src_ip,ts_start,probability\n0,10.0.0.1,1700000000,0\n",
      /give the columns flow_id and score/,
    ],
    ["", /it is empty/],
  ])("refuses %j", (content, message) => expect(load(content)).rejects.toThrow(message));

  it("flags at the threshold, on any scale", async () => {
    expect((await load(good, 0.25)).flagged).toEqual([0, 3, 4]);
    const logits = await load("flow_id,score\n0,7\n1,-3\n2,-2.000000001\n3,-2\n4,-900\n", -2);
    expect(logits.flagged).toEqual([0, 3]);
    expect(logits.scores.every((score) => score >= 0 && score <= 1)).toBe(true);
    await expect(load(good, 50)).rejects.toThrow(/lie from 0 to 1/);
  });
});

describe("alerts", () => {
  it.each([
    ["10.0.0.1,203.0.113.9,4444,1700000025", [0]],
    ["10.0.0.1,203.0.113.9,4444,2023-11-14T23:13:45+01:00", [0]],
    ["10.0.0.1,203.0.113.9,4444,1700000040", []],
    ["10.0.0.1,203.0.113.9,,1700000010", [0, 1]],
    ["203.0.113.9,10.0.0.1,50002,1700000010", [1]],
    ["10.0.0.2,198.51.100.7,123,2023-11-14 22:13", [2]],
    ["10.0.0.2,198.51.100.7,123,2023-11-14", [2, 3]],
    [",198.51.100.7,,", [2, 3]],
    ["198.51.100.7,,,", []],
  ])("lays %s over the flows %j", async (row, flagged) => {
    expect((await load(`src_ip,dst_ip,dst_port,time\n${row}\n`)).flagged).toEqual(flagged);
  });

  it("takes windows and scores, and a flow with no alert is never flagged", async () => {
    const file = "src_ip,from,to,score\n10.0.0.2,1700000030,,0.4\n10.0.0.2,,1700000060,0.2\n";
    expect((await load(file)).scores).toEqual([0, 0, 0.2, 0.4, 0]);
    expect((await load(file, 0)).flagged).toEqual([2, 3]);
  });

  it.each([
    ["src_ip,time\n10.0.0.1,01/02/2023 10:00:00\n", /line 2: the time .* reads two ways/],
    ["src_ip,time\n10.0.0.1,45244.926\n", /line 2: the time "45244.926" can't be read/],
    ["src_ip,dst_port,time\n10.0.0.1,70000,\n", /line 2: the dst_port "70000" is not a port/],
    ["src_ip,dst_port,time\n,443,\n", /line 2: the alert has no address/],
    ["src_ip,when\n10.0.0.1,1700000000\n", /no column "time"/],
    ["src_ip,time,Risk\n10.0.0.1,,80\n", /"Risk", which isn't read but may be the score/],
    ["src_ip,time,model_a\n10.0.0.1,,0.02\n", /"model_a", which isn't read but may be the score/],
    ["src_ip,time,verdict\n10.0.0.1,,benign\n", /"verdict", which isn't read but may be the score/],
    [
      "src_ip,time,server\n10.0.0.1,,203.0.113.9\n",
      /"server", which isn't read but may be an address/,
    ],
    ["src_ip,from,till\n10.0.0.1,,1700000000\n", /"till", which isn't read but may be a time/],
    [
      "src_ip,time,last_seen\n10.0.0.1,,1700000000\n",
      /"last_seen", which isn't read but may be a time/,
    ],
  ])("refuses %j", (content, message) => expect(load(content)).rejects.toThrow(message));

  it("warns of any other column that it doesn't read", async () => {
    const { flagged, said } = await load(
      "src_ip,dst_ip,time,Rule,sensor\n10.0.0.2,198.51.100.7,,NTP,10.9.9.9\n",
    );
    expect(flagged).toEqual([2, 3]);
    expect(said[0]).toContain("these columns were not read: Rule, sensor.");
  });

  it("reads Suricata's log as it is, and says how many alerts matched no flow", async () => {
    const event = (event_type, time, [src_ip, src_port, dest_ip, dest_port], proto, severity) =>
      JSON.stringify({
        timestamp: `2023-11-14T${time}.000000+0000`,
        flow_id: 1,
        event_type,
        src_ip,
        src_port,
        dest_ip,
        dest_port,
        proto,
        alert: { severity },
      });
    const longForm = (last) => `2001:0db8:0000:0000:0000:0000:0000:000${last}`;
    const log = [
      event("flow", "22:13:30", ["10.0.0.1", 50_002, "203.0.113.9", 443], "TCP"),
      event("alert", "22:13:25", ["203.0.113.9", 4444, "10.0.0.1", 50_001], "TCP", 1),
      event("alert", "22:14:10", ["10.0.0.2", 123, "198.51.100.7", 123], "UDP", 3),
      event("alert", "22:15:00", [longForm(1), 50_003, longForm(2), 22], "TCP", 2),
      event("alert", "22:13:30", ["10.0.0.1", 50_002, "203.0.113.9", 443], "UDP", 1),
      event("alert", "22:13:30", [], undefined, 1),
      '{"timestamp":"2023-11',
    ];
    const { scores, detector, said } = await load(log.join("\n"));
    expect(scores).toEqual([1, 0, 0, 0.6, 0.8]);
    expect(detector.caveats).toEqual([expect.stringContaining("2 of 5 alerts matched no flow")]);
    expect(said.join("\n")).toMatch(/last line \(7\) is cut off.*line 5/s);
    await expect(load([log[0], log[6], log[1]].join("\n"))).rejects.toThrow(
      /line 2, is not a JSON object/,
    );
  });
});

describe("in a run", () => {
  const run = (request, own = config) =>
    playRun(detectionTrack, own, { datasetHash: index.path, mode: "all", ...request });

  it("tells two files apart, works under masking, and leaves cost and latency unknown", async () => {
    const alerts = space.write("ids.csv", "src_ip,dst_port,time\n10.0.0.1,4444,\n2001:db8::1,,\n");
    const detectors = [
      `predictions:${space.write("closed.csv", good)}`,
      `predictions:${alerts}`,
      `mine=predictions:${alerts}`,
    ];
    const { summary, dir } = await run({ detectors, ablation: "addresses_masked" });
    const ids = ["predictions-closed", "predictions-ids", "mine"].map(
      (name) => `${name}/single_shot`,
    );
    expect(Object.keys(summary.scoring)).toEqual(ids);
    for (const id of ids)
      expect(summary.scoring[id]).toMatchObject({ per_flow_f1_macro: 1, cost_per_unit_usd: null });
    for (const row of space.readJsonl(dir, "renderings.jsonl"))
      expect(row).toMatchObject({ cost_usd: null, wall_time_ms: null });
  });

  it.each([
    [
      () => ({
        detectors: [
          `predictions:${space.write("a/x.csv", good)}`,
          `predictions:${space.write("b/x.csv", good)}`,
        ],
      }),
      /"predictions-x" is taken/,
    ],
    [() => ({ detectors: ["fan_out=rules"] }), /"fan_out" is taken/],
    [() => ({ detectors: ["predictions"] }), /needs a file/],
    [() => ({ detectors: ["rules"], threshold: 0.9 }), /--threshold is for predictions/],
    [
      () => ({
        providers: ["mock"],
        detectors: [`predictions:${space.write("short.csv", "flow_id,score\n")}`],
      }),
      /missing 5 flows/,
    ],
  ])("refuses a bad line-up before a run begins: %#", async (request, message) => {
    const own = workspace().config();
    await expect(run(request(), own)).rejects.toThrow(message);
    expect(existsSync(own.paths.runs_root)).toBe(false);
  });

  it("resumes from another folder, unless the file changed", async () => {
    const file = space.write("kept.csv", good);
    const { dir } = await run({
      detectors: [`predictions:${relative(".", file)}`],
      threshold: 0.2,
    });
    expect((await workspace().socbench(["run", "--resume", dir])).json()).toMatchObject({
      complete: true,
    });
    space.write("kept.csv", good.replace("0.9", "0.8"));
    await expect(playRun(detectionTrack, config, { resume: dir })).rejects.toThrow(
      /Can't resume .*predictions.* changed/,
    );
  });
});
