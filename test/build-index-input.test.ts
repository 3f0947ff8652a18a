import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { UserError } from "../src/support/errors.js";
import { buildIndex } from "../src/tracks/detection/indexing/build-index.js";
import { indexDataset } from "../src/tracks/detection/indexing/datasets.js";
import { csvOf, query, samples, start, textOf, writeParquet } from "./support/flow-files.js";
import { workspace } from "./support/workspace.js";

const row = { src_ip: "10.0.0.1", dst_ip: "10.0.0.2", ts_start: start };
const good = csvOf([row]);
const dnsLog =
  "#fields\tts\tuid\tid.orig_h\tid.resp_h\tquery\n1700000000\tC1\t10.0.0.1\t10.0.0.2\texample.org\n";

describe("refuses, with the cause and no index,", () => {
  it.each([
    ["an empty file", "", /holds no flows: it is empty/],
    ["a header alone", "src_ip,dst_ip,ts_start\n", /a header and no rows/],
    [
      "a bad row",
      `${good}a,b,soon\n`,
      /1 row can't be read:\n.*f, line 3: ts_start is "soon".*\n.*--skip-bad-rows/,
    ],
    ["another of Zeek's logs", dnsLog, /no layout that socbench knows\. Columns found: ts, uid/],
    ["a long line", `${good}${"x".repeat(2 ** 20 + 1)}\n`, /line 3, is over the limit of 1 MiB/],
    [
      "deep JSON",
      `${JSON.stringify(row)}\n{"a":${"[".repeat(64)}${"]".repeat(64)}}\n`,
      /line 2: .*nested over 64 deep/,
    ],
    ["nothing but deep JSON", "[".repeat(100_000), /nested over 64 deep/],
    [
      "a cut-off JSON array",
      JSON.stringify([row], null, 2).slice(0, -5),
      /damaged or cut-off JSON/,
    ],
    [
      "gzip that inflates too far",
      gzipSync(Buffer.concat([Buffer.from(good), Buffer.alloc(2 ** 25, "\n")])),
      /1,000-fold/,
    ],
    ["cut-off gzip", gzipSync(good).subarray(0, -6), /damaged or cut-off gzip/],
    ["cut-off Parquet", "PAR1 and no more", /is damaged/],
    ["bzip2", "BZh91AY&SY", /compressed with bzip2: unpack it/],
    [
      "nfdump's text table",
      "Date first seen   Duration Proto   Src IP Addr:Port\n",
      /nfdump -r FILE -o csv/,
    ],
    [
      "CICFlowMeter with no addresses",
      "Dst Port,Timestamp,Tot Fwd Pkts\n80,1,1\n",
      /no source or destination addresses/,
    ],
    [
      "NetFlow with no times",
      "IPV4_SRC_ADDR,IPV4_DST_ADDR\n10.0.0.1,10.0.0.2\n",
      /no start times.*--row-order-time/,
    ],
    ["the wrong --format", good, /not in the Zeek conn.log format/, { format: "zeek" }],
    ["an unknown --format", good, /did you mean "zeek"/, { format: "zeeek" }],
    [
      "a mapping the wrong way round",
      good,
      /write "src_ip: client"/,
      { columns: { client: "src_ip" } },
    ],
    ["a mapping to no column", good, /Missing: "octets"/, { columns: { bytes_out: "octets" } }],
    ["a missing path", good, /nowhere: it doesn't exist/, { paths: ["nowhere"] }],
  ])("%s", async (_, content, message, request = {}) => {
    const space = workspace();
    const error = await buildIndex(space.config(), {
      paths: [space.write("f", content)],
      ...request,
    }).catch((e) => e);
    expect(error.message).toMatch(message);
    expect(error).toBeInstanceOf(UserError);
    expect(existsSync(space.path("indexes")) ? readdirSync(space.path("indexes")) : []).toEqual([]);
  });
});

it("lists the rows that --skip-bad-rows leaves out", async () => {
  const space = workspace();
  const file = space.write("f", `A title\n${good}\n10.0.0.1,10.0.0.2\n`);
  const { path, manifest } = await buildIndex(space.config(), { paths: [file], skipBadRows: true });
  expect(manifest).toMatchObject({ flow_count: 1, rejected_row_count: 1 });
  expect(space.readJsonl(path, "rejects.jsonl")).toEqual([
    { file, line: 5, reason: "it has only 2 of the header's 3 cells" },
  ]);
});

it("passes over a folder's other files with a notice, and never reads its own output", async () => {
  const space = workspace();
  const config = space.config();
  const others = {
    "dns.log": dnsLog,
    README: "Columns: src_ip dst_ip ts_start\n",
    "rules.csv": "src_ip,dst_ip,label\n",
  };
  for (const [name, text] of Object.entries({ ...others, "conn.log": textOf(samples[1]) }))
    space.write(name, text);
  symlinkSync("gone", space.path("current"));
  const notices = [];
  const log = { info: (message) => notices.push(message), warn() {} };
  await buildIndex(config, { paths: [space.dir, space.path("conn.log")] }, { log });
  const { manifest } = await buildIndex(config, { paths: [space.dir], format: "zeek" });
  expect(manifest.files).toMatchObject([{ path: space.path("conn.log"), flows_kept: 2 }]);
  const passedOver = ["README", "current", "dns.log", "empty.yaml", "rules.csv"];
  expect(notices).toEqual(
    passedOver.map((name) => expect.stringContaining(`Passed over ${space.path(name)}: `)),
  );
});

it("takes quotes, spaces and glob characters in paths as they are", async () => {
  const space = workspace();
  const odd = `it's "a" [b]*? {c,d} é k=v`;
  space.write(`${odd}/flows[1].csv`, good);
  await writeParquet(
    space.path(odd, "f*.parquet"),
    "SELECT 'a' AS src_ip, 'b' AS dst_ip, 1 AS ts_start",
  );
  await writeParquet(
    space.path(odd, "f\\g.parquet"),
    "SELECT 'a' AS src_ip, 'b' AS dst_ip, 2 AS ts_start",
  );
  const config = space.config({ paths: { index_root: `${odd} out` } });
  const { manifest } = await buildIndex(config, { paths: [space.path(odd)] });
  expect(manifest.files.map((file) => file.flows_kept)).toEqual([1, 1, 1]);
  expect(manifest.captures[0].name).toBe(odd);
});

it("reads an unknown layout with the mapping that its refusal gives", async () => {
  const space = workspace();
  const file = space.write(
    "f",
    "client_addr;server_addr;ts;td;byt\n167772161;167772162;1700000000000000;1,5;60\n",
  );
  const { message } = await indexDataset(space.config(), file).catch((error) => error);
  const { path } = await indexDataset(
    space.config(parse(message.slice(message.indexOf("datasets:")))),
    "mine",
  );
  expect(await query(`FROM '${path}/flows.parquet'`)).toMatchObject([
    { ...row, flow_duration_ms: 1500, bytes_out: 60 },
  ]);
  await expect(indexDataset(space.config(), "sampel")).rejects.toThrow('did you mean "sample"');
});

it("takes more names for columns from schema_path, and label_group from a data set", async () => {
  const space = workspace();
  const aliases = {
    normalization_aliases: { src_ip: ["von"], dst_ip: ["nach"], note: "ignored" },
    version: 1,
  };
  const config = space.config({
    schema_path: space.write("schema.json", JSON.stringify(aliases)),
    datasets: {
      mine: { paths: [space.write("in/f", "von,nach,timestamp\na,b,1\n")], label_group: "benign" },
    },
  });
  expect((await indexDataset(config, "mine")).manifest.benign_flow_count).toBe(1);
});
