import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { lines } from "../src/support/input/lines.js";
import { formats } from "../src/tracks/detection/formats/registry.js";
import { csvOf, readFiles, readFolder, start, writeParquet } from "./support/flow-files.js";
import { workspace } from "./support/workspace.js";

const row = { src_ip: "10.0.0.1", dst_ip: "10.0.0.2", ts_start: start };
const flow = { src_ip: "10.0.0.1", dst_ip: "10.0.0.2", start_us: start * 1e6 };
const zeekLog = (path, fields, ...rows) =>
  [`#path ${path}`, `#fields ${fields}`, ...rows, "#close 2023\n"].join("\n").replaceAll(" ", "\t");
const ends = `${start} 10.0.0.1 10.0.0.2`;

describe("a later header", () => {
  it("governs Zeek's rows, though they are of another log", async () => {
    const { rows, report, rejects } = await readFiles({
      f:
        zeekLog("dns", "ts id.orig_h id.resp_h query", `${ends} a`) +
        zeekLog("conn", "ts id.orig_h id.resp_h orig_pkts", `${ends} 1`) +
        zeekLog("dns", "ts id.orig_h id.resp_h query", `${ends} b`, `${ends} c`) +
        zeekLog(
          "conn",
          "ts id.orig_h id.resp_h label orig_pkts",
          `${ends} malicious 2`,
          `${ends} benign many`,
        ),
    });
    expect(rows).toMatchObject([
      { line: 7, pkts_out: 1, label: "unlabelled" },
      { line: 16, pkts_out: 2, label: "malicious" },
    ]);
    expect(rejects).toMatchObject([{ line: 17 }]);
    expect(report.files).toMatchObject([{ flows_kept: 2, rows_skipped: 2, rows_rejected: 1 }]);
  });

  it("governs the rows of CSV files that were joined", async () => {
    const swapped = { dst_ip: row.dst_ip, src_ip: row.src_ip, ts_start: start };
    expect((await readFiles({ f: csvOf([row]) + csvOf([swapped]) })).rows).toMatchObject([
      flow,
      flow,
    ]);
  });
});

it("reads what zeek-cut leaves of a conn.log, but not of another log", async () => {
  const { report } = await readFiles({
    a: `ts\tid.orig_h\tid.resp_h\n${ends.replaceAll(" ", "\t")}\n`,
    b: zeekLog("dns", "ts id.orig_h id.resp_h", ends),
  });
  expect(report.files).toMatchObject([{ format: "zeek", flows_kept: 1 }]);
});

it("warns of a folder's unread logs, and only of those", async () => {
  const { report } = await readFiles({
    "flows.csv": csvOf([row]),
    "cut.zip": zipSync({ a: Buffer.from("a") }).subarray(0, 40),
    "hour.bz2": "BZh91AY&SY",
    "wall.log": "denied 10.0.0.1 to 10.0.0.2\n",
    README: "Our flows.\n",
    "dns.log": zeekLog("dns", "ts id.orig_h id.resp_h query", `${ends} a`),
  });
  expect(report.passed_over).toHaveLength(5);
  expect(report.warnings).toEqual([
    expect.stringMatching(/cut.zip: not read.*cut-off zip/),
    expect.stringMatching(/hour.bz2: not read.*bzip2/),
    expect.stringMatching(/wall.log: not read/),
  ]);
});

it("reads an archive as if it were unpacked", async () => {
  const csv = Buffer.from(csvOf([row]));
  const { report, captureNames } = await readFiles({
    "all.zip": zipSync({ "a/f.csv": csv, "b/f.gz": gzipSync(csv) }),
  });
  expect(report.files.map((file) => file.path.split("all.zip/")[1])).toEqual(["a/f.csv", "b/f.gz"]);
  expect([...captureNames.values()]).toEqual(["a", "b"]);
});

it("maps keys at any depth, however they are nested", async () => {
  const space = workspace();
  const nested = { a: { b: { from: row.src_ip, to: [row.dst_ip] } }, t: start };
  const late = { ...nested, x: { y: { z: { sent: 7 } } } };
  space.write("in/array", JSON.stringify([late], null, 2));
  space.write(
    "in/dotted",
    JSON.stringify({
      "a.b": { from: row.src_ip },
      "a.b.to": row.dst_ip,
      t: start,
      "x.y.z.sent": 7,
    }),
  );
  space.write(
    "in/late",
    [...Array(300).fill(nested), late].map((object) => JSON.stringify(object)).join("\n"),
  );
  const struct = `{b: {"from": '${row.src_ip}', "to": '${row.dst_ip}'}} AS a, ${start} AS t, {y: {z: {sent: 7}}} AS x`;
  await writeParquet(space.path("in/struct"), `SELECT ${struct}`);
  const columns = { src_ip: "a.b.from", dst_ip: "a.b.to", ts_start: "t", bytes_out: "x.y.z.sent" };
  const { flowsOf } = await readFolder(space, { columns });
  for (const name of ["array", "dotted", "late", "struct"])
    expect(flowsOf(name).at(-1), name).toMatchObject({ ...flow, bytes_out: 7 });
});

it("states what it assumed of `source` and `in_bytes`, unless they are mapped", async () => {
  const files = { f: csvOf([{ ...row, source: "a.log", in_bytes: 5 }]) };
  expect((await readFiles(files)).warnings).toMatch(
    /"source" was assumed.*\n.*"in_bytes" was assumed/,
  );
  expect(
    (await readFiles(files, { columns: { capture: "source", bytes_out: "in_bytes" } })).warnings,
  ).toBe("");
});

describe("advice on an unknown layout", () => {
  const refusalOf = async (f) => (await readFiles({ f })).firstRefusal;
  const mappingOf = async (cells) => {
    const refusal = await refusalOf(csvOf([{ client: "10.0.0.1", server: "10.0.0.2", ...cells }]));
    return refusal.includes("datasets:")
      ? parse(refusal.slice(refusal.indexOf("datasets:"))).datasets.mine.columns
      : null;
  };
  const addresses = { src_ip: "client", dst_ip: "server" };

  it("maps only what leaves no doubt", async () => {
    const cells = {
      time_received: start,
      start,
      Bytes: 9,
      "Bytes Sent": 4,
      in_pkts: 1,
      duration: 2,
      type: "FLOW",
    };
    expect(await mappingOf(cells)).toEqual({
      ...addresses,
      ts_start: "start",
      bytes_out: "Bytes Sent",
      bytes_total: "Bytes",
    });
  });

  it("offers no mapping where the start or an address is in doubt", async () => {
    expect(await mappingOf({ time: start, time_created: start })).toBeNull();
    expect(await mappingOf({ time: start, client: "curl/8" })).toBeNull();
  });

  it("offers a jq filter only for the one list of rows", async () => {
    expect(await refusalOf(JSON.stringify({ data: { rows: [row] } }, null, 1))).toContain(
      "jq -c '.data.rows[]'",
    );
    expect(await refusalOf(JSON.stringify({ a: [row], b: [row] }))).not.toContain("jq");
  });
});

it("lets a format stream its own records, with their lines, rejects and notes", async () => {
  formats.add({
    name: "arrows",
    title: "Arrows",
    columns: { src_ip: ["ends.from"], dst_ip: ["ends.to"], ts_start: ["at"] },
    recognises: () => false,
    records: {
      claims: (head) => head.lines[0] === "ARROWS",
      async *read(input, { note }) {
        note("it has no ports");
        for await (const { number: line, text } of lines(input)) {
          const [at, from, to] = text.split(/ |->/);
          if (line === 1) yield [{ kind: "skipped" }];
          else if (to) yield [{ kind: "flow", line, cells: { at, ends: { from, to } } }];
          else if (at) yield [{ kind: "rejected", line, reason: "it has no arrow" }];
        }
      },
    },
  });
  const { rows, rejects, report, warnings } = await readFiles({
    f: gzipSync(`ARROWS\n\n${start} 10.0.0.1->10.0.0.2\nbad\n`),
  });
  expect(rows).toMatchObject([{ ...flow, line: 3 }]);
  expect(rejects).toEqual([{ file: "f", line: 4, reason: "it has no arrow" }]);
  expect(report.files).toMatchObject([{ format: "arrows", rows_read: 3, rows_skipped: 1 }]);
  expect(warnings).toContain("f: it has no ports.");
});
