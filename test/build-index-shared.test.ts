import { expect, it } from "vitest";
import { buildIndex } from "../src/tracks/detection/indexing/build-index.js";
import { query } from "./support/flow-files.js";
import { describeWithSharedData, sharedData } from "./support/shared-data.js";
import { workspace } from "./support/workspace.js";

const build = (paths, request) =>
  buildIndex(workspace().config(), {
    paths: paths.map((path) => sharedData("flows", path)),
    ...request,
  });

describeWithSharedData("indexing the public flows", () => {
  it("gives the counts of a separate implementation", async () => {
    const { manifest, path } = await build(["captures"]);
    const counts = (c) => [
      c.flow_count,
      c.malicious_flow_count,
      c.benign_flow_count,
      c.unlabelled_flow_count,
      c.eval_unit_count,
    ];
    expect(
      Object.fromEntries(manifest.captures.map((capture) => [capture.name, counts(capture)])),
    ).toEqual({
      "iot23-34-1": [23_145, 21_222, 1923, 0, 303],
      "iot23-20-1": [3209, 16, 3193, 0, 291],
      "iot23-42-1": [4426, 6, 4420, 0, 101],
      "iot23-honeypot-4-1": [452, 0, 452, 0, 15],
      "iot23-honeypot-5-1": [1374, 0, 1374, 0, 109],
      "ctu13-6": [558_919, 4630, 7472, 546_817, 77_304],
      "ctu-sme-ubuntu": [7124, 0, 6796, 328, 215],
      "ctu-malware-dns": [6724, 6277, 0, 447, 18],
    });
    expect(Object.values(manifest.strata)).toEqual([839, 184, 32, 1942, 89, 0, 0, 75_270]);
    expect(await query(`FROM '${path}/flows.parquet' WHERE flow_id <> file_row_number`)).toEqual(
      [],
    );
  });

  it("reads the sample of every format", async () => {
    const flows = {
      "zeek/conn.log": 361,
      "zeek/conn-portscan.json": 50,
      "zeek/conn-1970.json": 576,
      "argus/empty-labels.binetflow": 394,
      "cic/2017-friday.csv": 299,
      "cic/v4.csv": 34,
      "nf/v3.csv": 9,
      "nf/v2.csv": 558,
      "nfdump/1.7.1.csv": 500,
      "suricata/eve-mixed.json": 22,
      "suricata/eve-flows.json": 279,
      "unsw/headerless.csv": 632,
      "aws-vpc/v2-default.log": 5,
      "aws-vpc/v5-custom.log": 4,
      "canonical/python-socbench-sample.parquet": 72,
    };
    const { manifest } = await build(
      Object.keys(flows).map((name) => `formats/${name}`),
      { rowOrderTime: true, oneWay: true },
    );
    expect(manifest.files.map((file) => file.flows_kept)).toEqual(Object.values(flows));
    const infected = manifest.captures.filter((capture) => capture.malicious_flow_count > 0);
    expect(infected.map((c) => [c.name, c.malicious_flow_count])).toEqual([
      ["canonical", 32],
      ["nf", 556],
      ["unsw", 33],
    ]);
  });

  it.each([
    ["cic/2018-no-addresses.csv", /no source or destination addresses/],
    ["unsw/spreadsheet-damaged.csv", /a spreadsheet has destroyed/],
    ["nf/v2.csv", /--row-order-time/],
    ["other/ugr16-reshaped.csv", /columns:[\s\S]*ts_start: "ts"/],
  ])("refuses %s", (name, cause) => expect(build([`formats/${name}`])).rejects.toThrow(cause));

  it("reads an unknown layout once it is mapped", async () => {
    const { manifest } = await build(["formats/other"], {
      columns: { ts_start: "ts", flow_duration_s: "td" },
    });
    expect(manifest.captures).toMatchObject([
      { flow_count: 1000, ts_start_min: 1_458_298_072.364 },
    ]);
  });
});
