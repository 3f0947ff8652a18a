import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { csvOf, readFiles, readFolder, start, writeParquet } from "./support/flow-files.js";
import { workspace } from "./support/workspace.js";

const base = { src_ip: "10.0.0.1", dst_ip: "10.0.0.2", ts_start: start };
const column = (name, cells) => csvOf(cells.map((cell) => ({ ...base, [name]: `"${cell}"` })));

/** Reads a column of cells, and gives a field of each cell's flow, or the reason why it was rejected. */
async function readColumn(name, field, cells, options) {
  const { rows, rejects, warnings } = await readFiles({ f: column(name, cells) }, options);
  const at = (list, index) => list.find(({ line }) => line === index + 2);
  const values = cells.map((cell, index) => [
    cell,
    at(rejects, index)?.reason ?? at(rows, index)[field],
  ]);
  return { values: Object.fromEntries(values), warnings };
}

async function expectColumn(name, field, expected, options) {
  const { values, warnings } = await readColumn(name, field, Object.keys(expected), options);
  expect(values).toEqual(expected);
  return warnings;
}

const rejected = (reason) => expect.stringContaining(reason);

describe("times", () => {
  const exact = start * 1e6 + 123_456;

  it("reads every spelling of an instant to the microsecond", () => {
    const spellings = [
      "1700000000.123456",
      "1700000000,123456",
      "1700000000123.456",
      "1700000000123456",
      "1700000000123456000",
      "2023-11-14T22:13:20.123456Z",
      "2023-11-14 22:13:20.123456",
      "2023/11/14 22:13:20.123456",
      "2023-11-15T00:13:20.123456+0200",
      "2023-11-14 17:13:20.123456 -05:00",
      "2023-11-14 10:13:20.123456 PM",
      "14.11.2023 22:13:20,123456",
      "14/11/23 10:13:20.123456 pm",
      "14-Nov-2023 22:13:20.123456",
      "Nov 14, 2023 22:13:20.123456 UTC",
      "Tue, 14 Nov 2023 22:13:20.123456 GMT",
    ];
    return expectColumn("ts_start", "start_us", {
      ...Object.fromEntries(spellings.map((spelling) => [spelling, exact])),
      22.335172: 22_335_172,
      "2023-11-14 12:05:00 AM": Date.UTC(2023, 10, 14, 0, 5) * 1000,
      "2023-11-14": rejected("not a date with a time of day"),
      "2023-02-30 10:00:00": rejected("not a date"),
      "1.7E+09": rejected("a spreadsheet has destroyed"),
      99999999999: rejected("not a time from 1970 to 2200"),
      "": rejected("ts_start is empty"),
    });
  });

  it("applies --timezone only to times that name no zone", async () => {
    const times = {
      "2023-11-14 23:13:20": start * 1e6,
      "2023-11-14T22:13:20Z": start * 1e6,
      [start]: start * 1e6,
    };
    const summer = { "2023-07-01 02:00:00": Date.UTC(2023, 6, 1) * 1000 };
    await expectColumn(
      "ts_start",
      "start_us",
      { ...times, ...summer },
      { timezone: "Europe/Prague" },
    );
    await expectColumn("ts_start", "start_us", times, { timezone: "+01:00" });
    await expect(readFiles({ f: csvOf([base]) }, { timezone: "Mars" })).rejects.toThrow(
      'Unknown time zone "Mars"',
    );
  });

  it("takes the order of day and month from the whole file, and never guesses it", async () => {
    const [february, january] = [Date.UTC(2024, 1, 1, 9) * 1000, Date.UTC(2024, 0, 2, 9) * 1000];
    const doubtful = "01/02/2024 09:00:00";
    const first = async (cells, options) =>
      (await readColumn("ts_start", "start_us", cells, options)).values[doubtful];
    expect(await first([...Array(300).fill(doubtful), "13/02/2024 09:00:00"])).toBe(february);
    expect(await first([doubtful, "01/13/2024 09:00:00"])).toBe(january);
    expect(await first([doubtful], { dateOrder: "mdy" })).toBe(january);
    await expect(first([doubtful])).rejects.toThrow(
      /day and month can't be told apart.*--date-order/,
    );
  });

  it("moves CICFlowMeter's hours 1 to 7 to the afternoon, unless the clock has 24 hours", async () => {
    const cic = (...times) =>
      `Source IP,Destination IP,Timestamp,Total Fwd Packets\n${times.map((time) => `10.0.0.1,10.0.0.2,${time},1\n`).join("")}`;
    const { flowsOf, warnings } = await readFiles({
      twelve: cic("4/7/2017 3:30", "4/7/2017 9:30", "4/7/2017 12:30"),
      full: cic("4/7/2017 3:30:00", "4/7/2017 13:30:00"),
    });
    const times = (name) =>
      flowsOf(name).map((flow) => new Date(flow.start_us / 1000).toISOString().slice(5, 16));
    expect(times("twelve")).toEqual(["07-04T15:30", "07-04T09:30", "07-04T12:30"]);
    expect(times("full")).toEqual(["07-04T03:30", "07-04T13:30"]);
    expect(warnings).toMatch(
      /twelve: times are on a 12-hour clock[\s\S]*twelve: times have no seconds/,
    );
  });

  it("refuses a spreadsheet's day numbers", () =>
    expect(readColumn("ts_start", "start_us", ["45244.92593"])).rejects.toThrow(
      "spreadsheet's day numbers",
    ));
});

it("reads counts, and rejects what is not one", () =>
  expectColumn("bytes_out", "bytes_out", {
    "12.0": 12,
    " 7 ": 7,
    "1,234,567": 1_234_567,
    "1 234": 1234,
    "4.75E+02": 475,
    "-": null,
    NaN: null,
    "-5": rejected("not a whole number"),
    1.5: rejected("not a whole number"),
    "402.4 M": rejected("not a whole number"),
    Infinity: rejected("not a whole number"),
    "1.307.668.672": rejected("a spreadsheet has destroyed"),
    "1.23E+11": rejected("a spreadsheet has destroyed"),
  }));

it("reads 1,250 by the decimal mark of the rest of the file", async () => {
  await expectColumn("flow_duration_ms", "duration_us", {
    "0,5": 500,
    "1,250": 1250,
    "1.250,5": 1_250_500,
  });
  await expectColumn("flow_duration_ms", "duration_us", {
    0.5: 500,
    "1,250": 1_250_000,
    "-3": null,
  });
});

it("reads ports and protocols", async () => {
  const ports = {
    "0x0303": 771,
    HTTPS: 443,
    "80.0": 80,
    "": null,
    gopherish: null,
    65536: rejected("not a port"),
  };
  expect(await expectColumn("dst_port", "dst_port", ports)).toMatch(
    /a port that socbench doesn't know.*gopherish/,
  );
  const protocols = {
    6: "TCP",
    "17.0": "UDP",
    " icmp ": "ICMP",
    58: "IPV6-ICMP",
    253: "253",
    "": null,
    "tcp.": "TCP.",
  };
  expect(await expectColumn("protocol", "protocol", protocols)).toContain('"TCP."');
});

it("gives each address one spelling, and keeps other names", async () => {
  const warnings = await expectColumn("src_ip", "src_ip", {
    " 010.000.000.001 ": "10.0.0.1",
    3221225991: "192.0.2.7",
    "2001:DB8:0:0:0:0:0:1": "2001:db8::1",
    "::ffff:10.0.0.1": "10.0.0.1",
    "AA:BB:CC:00:11:22": "aa:bb:cc:00:11:22",
    EXT_SERVER: "EXT_SERVER",
    "'); DROP TABLE flows; --": "'); DROP TABLE flows; --",
    "-": rejected("empty"),
    "192,168,100,103": rejected("a spreadsheet has destroyed"),
    "\x1b[31m10.0.0.1": rejected("control characters"),
    ["x".repeat(65)]: rejected("over 64 characters"),
  });
  expect(warnings).toMatch(/2 host names are not IP addresses.*EXT_SERVER/);
});

it("bounds free text", () =>
  expectColumn("tcp_flags", "tcp_flags", {
    ["S".repeat(500)]: "S".repeat(32),
    "S\x1b[2J\u202e": "S?[2J?",
  }));

describe("labels", () => {
  it("knows them by prefix, and lists those that it doesn't", async () => {
    const words = {
      malicious: ["Malicious   C&C", "MALWARE-dns", "flow=From-Botnet-V42", "1", "1.0"],
      benign: ["benign", "Normal", "FLOW=From-Normal-V42", "0"],
      unlabelled: [
        "Background",
        "Unknown",
        "flow=To-Botnet",
        "From-Background",
        "NeedManualLabel",
        "",
        "10",
        "evil",
      ],
    };
    const expected = Object.entries(words).flatMap(([label, texts]) =>
      texts.map((text) => [text, label]),
    );
    const warnings = await expectColumn("Label", "label", Object.fromEntries(expected));
    expect(warnings).toContain(
      `2 flows have a label that socbench doesn't know, read as unlabelled: "10", "evil".`,
    );
  });

  it("takes other text in Attack for a family, and lets an empty one defer to Label", async () => {
    const pairs = [
      ["DoS", 1],
      ["", 1],
      ["", 0],
      ["", ""],
      ["Benign", 1],
      ["not benign", ""],
    ];
    const { flowsOf, warnings } = await readFiles({
      both: csvOf(pairs.map(([Attack, Label]) => ({ ...base, Attack, Label }))),
      alone: column("Attack", ["", "Background"]),
    });
    const labels = (name) =>
      flowsOf(name).map(({ label, family }) => (family ? `${label}:${family}` : label));
    expect(labels("both")).toEqual([
      "malicious:DoS",
      "malicious",
      "benign",
      "unlabelled",
      "benign",
      "malicious:not benign",
    ]);
    expect(labels("alone")).toEqual(["benign", "unlabelled"]);
    expect(warnings).toContain("1 flow has a Label that disagrees with the Attack");
    expect(warnings).toMatch(/read as attack families.*"not benign"/);
  });

  it("finds a JSON key that first shows late in the file", async () => {
    const lines = [...Array(500).fill(base), { ...base, Label: "malicious" }].map(
      (row) => `${JSON.stringify(row)}\n`,
    );
    expect((await readFiles({ f: lines.join("") })).rows.at(-1).label).toBe("malicious");
  });
});

it("reads Parquet's own types, gzipped too", async () => {
  const space = workspace();
  const types = ["TIMESTAMP", "TIMESTAMP_NS", "TIMESTAMP_MS", "TIMESTAMPTZ"];
  space.write("in/.keep", "");
  for (const type of types) {
    const time = `'2023-11-14 22:13:20.25${type.endsWith("TZ") ? "Z" : ""}'::${type}`;
    const select = `SELECT 3221225991 AS src_ip, '10.0.0.2' AS dst_ip, ${time} AS ts_start, true AS Label, 9 AS file_index`;
    await writeParquet(space.path("in", type), select);
  }
  space.write("in/gzipped", gzipSync(readFileSync(space.path("in/TIMESTAMP"))));
  const { rows } = await readFolder(space);
  expect(rows).toMatchObject(
    Array(5).fill({ src_ip: "192.0.2.7", start_us: start * 1e6 + 250_000, label: "malicious" }),
  );
});

it("keeps line numbers right in a file that takes several chunks and threads", async () => {
  const row = (index) =>
    `10.0.0.1,10.0.0.2,${index % 3000 === 2999 ? "bad" : start},"${"é".repeat(600)}\r\nx"\r\n`;
  const text = `src_ip,dst_ip,ts_start,note\r\n${Array.from({ length: 9000 }, (_, index) => row(index)).join("")}`;
  const space = workspace();
  space.write("in/f", text);
  const { rejects, report } = await readFolder(space);
  expect(rejects.map(({ line }) => line)).toEqual([6000, 12_000, 18_000]);
  expect(report.files[0].flows_kept).toBe(8997);
});
