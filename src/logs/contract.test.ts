import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { eventsAt, eventsIn } from "../../test/support/events.js";
import { encodeEvtx } from "../../test/support/evtx-encoder.js";
import { windowsEvent } from "../../test/support/evtx-events.js";
import { processData, processStart, records, timestamp } from "../../test/support/log-records.js";
import { workspace } from "../../test/support/workspace.js";
import { recordKinds } from "./records/registry.js";

const json = JSON.stringify;
const indented = (value) => JSON.stringify(value, null, 2);
const textOf = (record) => (typeof record === "string" ? record : json(record));
const twice = (text, gap = "\n") => `${text}${gap}${text}\n`;
const csvLine = (cells, delimiter = ",") =>
  cells.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join(delimiter);
const table = (row, delimiter) =>
  `${csvLine(Object.keys(row), delimiter)}\r\n${twice(csvLine(Object.values(row), delimiter))}`;
const splunkResult = (record) => ({ _time: timestamp, host: "forwarder", _raw: textOf(record) });

/** A frame with one block that isn't compressed, by RFC 8878. */
function zstd(text) {
  const bytes = Buffer.from(text);
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x38, 0, 0, 0]);
  header.writeUIntLE((bytes.length << 3) | 1, 6, 3);
  return Buffer.concat([header, bytes]);
}

const anything = () => true;
const objects = (record) => typeof record === "object";
const flatObjects = (record) =>
  objects(record) && Object.values(record).every((value) => typeof value !== "object");
const xml = (record) => typeof record === "string" && record.startsWith("<Event");
const auditd = (record) => typeof record === "string" && record.includes("msg=audit(");
const plain = (record) => twice(textOf(record));

/** A name, which records it can hold, and a file that holds a record twice. */
const wrappers = [
  [
    "blank lines and CRLF",
    anything,
    (record) => `\ufeff\n${twice(textOf(record), "\n\n")}`.replace(/\r?\n/g, "\r\n"),
  ],
  ["UTF-16", anything, (record) => Buffer.from(`\ufeff${plain(record)}`, "utf16le")],
  ["gzip", anything, (record) => gzipSync(plain(record))],
  ["zstd", anything, (record) => zstd(plain(record))],
  ["a zip of a gzip", anything, (record) => zipSync({ "a/log.gz": gzipSync(plain(record)) })],
  ["an array", objects, (record) => json([record, record])],
  ["an indented array", objects, (record) => indented([record, record])],
  ["an array on each line", objects, (record) => twice(json([record]))],
  ["indented objects", objects, (record) => twice(indented(record))],
  ["evtx_dump's numbered objects", objects, (record) => twice(`Record 1\n${indented(record)}`)],
  [
    "syslog",
    (record) => objects(record) || xml(record),
    (record) => twice(`<14>1 ${timestamp} relay nxlog 4 - - ${textOf(record)}`),
  ],
  ["objects with no gap", objects, (record) => twice(json(record), "")],
  ["Records", objects, (record) => json({ Records: [record, record] })],
  ["records on each line", objects, (record) => twice(json({ records: [record] }))],
  [
    "a page of Graph",
    objects,
    (record) => indented({ "@odata.context": "x", value: [record, record], next: "y" }),
  ],
  [
    "Elastic's hits on each line",
    objects,
    (record) => twice(json({ _index: "logs", _source: record })),
  ],
  [
    "Elastic's answer",
    objects,
    (_source) => indented({ took: 1, hits: { total: {}, hits: [{ _source }, { _source }] } }),
  ],
  [
    "Elastic's fields",
    flatObjects,
    (record) => {
      const fields = Object.fromEntries(
        Object.entries(record).map(([name, value]) => [name, [value]]),
      );
      return twice(json({ _index: "logs", fields }));
    },
  ],
  [
    "Splunk's export",
    anything,
    (record) => {
      const line = (preview) => json({ preview, result: splunkResult(record) });
      return [line(true), line(false), line(false), json({ preview: false, lastrow: true })].join(
        "\n",
      );
    },
  ],
  [
    "Splunk's results",
    anything,
    (record) => json({ fields: [], results: [record, record].map(splunkResult) }),
  ],
  ["Splunk's CSV", anything, (record) => table(splunkResult(record))],
  [
    "Purview's CSV",
    objects,
    (record) => table({ CreationDate: "3/1/2024 9:00:00 AM", AuditData: json(record) }),
  ],
  [
    "lookup-events",
    objects,
    (record) =>
      json({ Events: Array(2).fill({ EventTime: 1709283600, CloudTrailEvent: json(record) }) }),
  ],
  [
    "EventBridge",
    objects,
    (detail) => twice(json({ "detail-type": "AWS API Call via CloudTrail", detail })),
  ],
  [
    "CloudWatch",
    anything,
    (record) =>
      twice(
        json({ logEvents: [{ id: "1", timestamp: 1709283600000, message: textOf(record) }] }),
        "",
      ),
  ],
  [
    "Log Analytics' tables",
    flatObjects,
    (record) => {
      const columns = Object.keys(record).map((name) => ({ name }));
      return json({ tables: [{ columns, rows: [Object.values(record), Object.values(record)] }] });
    },
  ],
  ["CSV", flatObjects, (record) => table(record)],
  [
    "PowerShell's CSV with semicolons",
    flatObjects,
    (record) => `#TYPE System.Object\r\n${table(record, ";")}`,
  ],
  ["XML on one line", xml, (record) => `<?xml version="1.0"?><Events>${record}${record}</Events>`],
  [
    "indented XML",
    xml,
    (record) => twice(`Record 1\n<?xml version="1.0"?>\n${record.replaceAll("><", ">\n  <")}`),
  ],
  ["ausearch", auditd, (record) => twice(`----\ntime->Fri Mar  1 09:00:00 2024\n${record}`)],
];

/** Line ends within a value follow the file's, and CSV has only text. */
function comparable({ file, number, fields, ...event }) {
  const asText = (_key, value) =>
    typeof value === "object" ? value : String(value).replaceAll("\r\n", "\n");
  return { ...event, fields: JSON.parse(JSON.stringify(fields, asText)) };
}

describe.each(records)("%s", (_name, record, expected) => {
  it("gives its time, source, host, account, addresses and fields", async () => {
    const { events, warnings } = await eventsIn(plain(record), {
      timezone: "UTC",
      dateOrder: "mdy",
    });
    expect(events).toMatchObject([expected, expected]);
    expect(warnings).toEqual([]);
  });

  it("reads the same in every wrapper that can hold it", async () => {
    const { write } = workspace();
    const [alone] = (await eventsIn(plain(record))).events.map(comparable);
    for (const [name, , wrap] of wrappers.filter(([, holds]) => holds(record))) {
      const { events } = await eventsAt(write("log", wrap(record)));
      expect(events.map(comparable), name).toEqual([alone, alone]);
      expect(
        events.map(({ number }) => number),
        name,
      ).toEqual([1, 2]);
    }
  });
});

it("has a sample of every kind of record", async () => {
  const formats = new Set();
  for (const [, record] of records) formats.add((await eventsIn(plain(record))).events[0].format);
  expect(formats).toEqual(new Set(recordKinds.map(({ name }) => name)));
});

it("gives the same from an EVTX file, plain or packed", async () => {
  const { provider, channel, host: computer } = processStart;
  const file = encodeEvtx([
    windowsEvent({ provider, channel, computer, eventId: 1, time: timestamp, data: processData }),
  ]);
  for (const content of [file, gzipSync(file), zipSync({ "Sysmon.evtx": file })]) {
    expect(await eventsIn(content)).toMatchObject({ events: [processStart], warnings: [] });
  }
});
