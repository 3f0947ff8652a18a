import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { loadPredictions } from "../src/tracks/detection/detectors/predictions/predictions.js";
import { buildIndex } from "../src/tracks/detection/indexing/build-index.js";
import { query } from "./support/flow-files.js";
import { workspace } from "./support/workspace.js";

const fixture = (name) => fileURLToPath(new URL(`fixtures/inputs/${name}`, import.meta.url));
const config = workspace().config();

async function build(name, options = {}) {
  const index = await buildIndex(config, { paths: [fixture(name)], ...options });
  const flows = await query(`FROM '${index.path}/flows.parquet' ORDER BY flow_id`);
  return { index, manifest: index.manifest, flows, warnings: index.manifest.warnings.join("\n") };
}

const ends = {
  src_ip: "192.0.2.10",
  dst_ip: "198.51.100.7",
  ts_start: Date.UTC(2024, 2, 1, 9) / 1000,
};
const web = { ...ends, protocol: "TCP", src_port: 50001, dst_port: 443, flow_duration_ms: 2000 };
const counts = { bytes_out: 360, pkts_out: 5, bytes_in: 2208, pkts_in: 4 };
const lookup = { bytes_out: 68, bytes_in: 118 };

describe("files shaped like those that people report", () => {
  it.each([
    "zeek-long",
    "corelight-mixed.json",
    "zeek-cat-reordered.log",
    "zeek-zst",
    "conn.log.zst",
  ])("%s has two connections, each once", async (name) => {
    const { manifest, flows } = await build(name);
    expect(flows).toMatchObject([{ ...web, ...counts }, lookup]);
    expect(manifest).toMatchObject({
      captures: [{ flow_count: 2 }],
      passed_over: [],
      warnings: [],
    });
  });

  it("names a protocol that Zeek knows only by number", async () => {
    const { flows } = await build("zeek7-unknown-transport.log");
    expect(flows).toMatchObject([{ ...ends, ...counts, protocol: "GRE" }, { protocol: "UDP" }]);
  });

  it("takes payload bytes where zeek-cut left no others, and says so", async () => {
    const { flows, warnings } = await build("zeek-cut-payload-bytes.tsv");
    expect(flows).toMatchObject([{ ...web, bytes_out: 160, bytes_in: 2048 }, {}]);
    expect(warnings).toContain("bytes are those of the payload");
  });

  it("states what it assumed of generic names", async () => {
    const { flows, warnings } = await build("plain-bytes-packets.csv");
    expect(flows).toMatchObject([
      { ...ends, protocol: "TCP", bytes_out: 360, pkts_out: 5, bytes_in: null },
      {},
    ]);
    expect(warnings).toContain('"duration" was assumed to be in milliseconds');
    expect(warnings).toContain('"bytes" was read as the bytes of both directions together');
  });

  it.each([
    ["flows-date-serial.csv", /45352, which look like a spreadsheet's day numbers/],
    ["zeek-cut-headerless.tsv", /has no header.*"zeek-cut -m" or "zeek-cut -c"/],
    ["argus-default.csv", /times of day with no date.*"ra -u"/],
  ])("refuses %s", (name, cause) => expect(build(name)).rejects.toThrow(cause));

  it("refuses label rules that aren't UTF-8", () =>
    expect(build("pred-flows.csv", { labels: fixture("labels-cp1252.csv") })).rejects.toThrow(
      /line 2: the family is not in the UTF-8 encoding/,
    ));

  it("takes no probability for an alert, and reads Zeek's notices", async () => {
    const { index, flows } = await build("pred-flows.csv");
    const load = (name) => loadPredictions(fixture(name), { config, index });
    await expect(load("pred-probability.csv")).rejects.toThrow(
      /"probability", which isn't read but may be the score/,
    );
    expect((await load("pred-notice.log")).score({ flows })).toEqual([0, 0, 1, 0]);
  });
});
