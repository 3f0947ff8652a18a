import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { csvOf } from "../../../../test/support/flow-files.js";
import { indexedFlows } from "../../../../test/support/indexed-flows.js";
import { workspace } from "../../../../test/support/workspace.js";
import { run } from "../../../library.js";
import { flowColumns } from "../flow.js";
import { buildIndex } from "../indexing/build-index.js";
import { synthesiseNetwork } from "../synthetic/network.js";
import { exportFlows } from "./export-flows.js";
import { exportFormats } from "./layouts.js";

const space = workspace();
const config = space.config();
const office = synthesiseNetwork({ seed: 1, kind: "office", flows: 1500, infectedShare: 0 });
const source = space.write(
  "infected-lab/a.csv",
  csvOf(office.map(({ family: _, ...flow }) => flow)),
);
const injected = () => buildIndex(config, { paths: [source], assumeBenign: true, inject: 4 });
const rowsOf = (path) =>
  readFileSync(path, "utf8")
    .split("\n")
    .filter((line) => line !== "" && !line.startsWith("#"))
    .map((line) => line.split("\t"));

describe("export-flows", () => {
  it.each(exportFormats)(
    "writes %s from the visible flows alone, and they read back the same",
    async (format) => {
      const index = await injected();
      const bare = space.path(`bare-${format}`);
      cpSync(join(index.path, "flows.parquet"), join(bare, "flows.parquet"));
      const [file] = await exportFlows(bare, { out: space.path(format), format });
      const again = await buildIndex(config, { paths: [file.path] });
      const names = flowColumns
        .split(", ")
        .filter(
          (name) => name !== "flow_id" && (name !== "sampling_rate" || !format.includes("zeek")),
        );
      const fields = async ({ path }) =>
        (await indexedFlows(path)).map((flow) => names.map((name) => flow[name]).join());
      expect(await fields(again)).toEqual(await fields(index));
      expect(again.manifest.unlabelled_flow_count).toBe(index.manifest.flow_count);
      expect(file.path).not.toContain("infected");
    },
  );

  it("writes every Zeek row alike and in time order, and alerts made from them find the attacks", async () => {
    const index = await injected();
    const [file] = await exportFlows(index.path, { out: space.path("product"), format: "zeek" });
    const rows = rowsOf(file.path);
    const times = rows.map(([ts]) => Number(ts));
    expect(times).toEqual(times.toSorted((a, b) => a - b));
    expect(rows.filter(([ts, uid]) => !/^\d+\.\d{6} C[\da-f]{17}$/.test(`${ts} ${uid}`))).toEqual(
      [],
    );
    expect(new Set(rows.map(([, uid]) => uid)).size).toBe(rows.length);

    const flows = await indexedFlows(index.path);
    const alerts = rows
      .filter((_, i) => flows[i].label === "malicious")
      .map(([time, , src_ip, src_port, dst_ip, dst_port, proto]) => ({
        time,
        src_ip,
        src_port,
        dst_ip,
        dst_port,
        proto,
      }));
    const detectors = [`ids=predictions:${space.write("alerts.csv", csvOf(alerts))}`];
    const { summary } = await run(config, {
      datasetHash: index.manifest.dataset_hash,
      detectors,
      mode: "all",
    });
    expect(summary.scoring["ids/single_shot"]).toMatchObject({
      injected_attacks: { found: 4 },
      verdict: { fp: 0 },
    });
  });

  it("spells other sensors' flags as Zeek's states, and counts what a Zeek log can't hold", async () => {
    const flags = ["S_", "S_RA", "FSPA_FSPA", "SRPA_SPA", "SPA_SRPA", "PA_PA", "SPA"];
    const flow = { src_ip: "10.0.0.1", dst_ip: "10.0.0.2", protocol: "TCP" };
    const rows = flags.map((tcp_flags, i) => ({ ...flow, ts_start: 1_700_000_000 + i, tcp_flags }));
    const path = space.write("argus/a.csv", csvOf([...rows, { ...rows[0], protocol: "ARP" }]));
    const index = await buildIndex(config, { paths: [path] });
    const [file] = await exportFlows(index.path, { out: space.path("states"), format: "zeek" });
    expect(rowsOf(file.path).map((row) => row[11])).toEqual([
      "S0",
      "REJ",
      "SF",
      "RSTO",
      "RSTR",
      "OTH",
      "S1",
    ]);
    expect(file).toMatchObject({ flow_count: 7, left_out: 1 });
  });

  it("writes into an empty folder, and never over anything", async () => {
    const { path } = await injected();
    const kept = space.write("taken/notes.txt", "mine");
    const request = { out: space.path("taken"), format: "csv" };
    await expect(exportFlows(path, request)).rejects.toThrow("a new or empty folder");
    rmSync(kept);
    expect(await exportFlows(path, request)).toHaveLength(1);
  });
});
