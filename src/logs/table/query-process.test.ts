import { afterAll, beforeAll, expect, it } from "vitest";
import { workspace } from "../../../test/support/workspace.js";
import { readEvents } from "../read-events.js";
import { writeEventsTable } from "./events-table.js";
import { QueryProcess } from "./query-process.js";

const space = workspace();
const path = space.path("events.parquet");
const table = new QueryProcess(path, { limits: { seconds: 60, memoryMiB: 256 } });
const sysmon = (CommandLine) => ({
  EventID: 1,
  Channel: "Microsoft-Windows-Sysmon/Operational",
  Hostname: "ws-07",
  "@timestamp": "2024-03-01T09:00:00.250Z",
  Image: "C:\\Windows\\System32\\cmd.exe",
  CommandLine,
});
const countsAll = async () => (await table.query("SELECT count(*) FROM events", 1)).rows;

beforeAll(() => {
  const lines = ["cmd /c dir", "half \ud800 a pair", "cmd /c whoami"].map((line) =>
    JSON.stringify(sysmon(line)),
  );
  return writeEventsTable(readEvents(space.write("log.jsonl", lines.join("\n"))), path);
});
afterAll(() => table.close());

it("gives events as rows, and says when there are more", async () => {
  const sql =
    "SELECT event_id, time, host, event_code, command_line, fields->>'EventID' AS id FROM events";
  expect(await table.query(sql, 2)).toEqual({
    columns: ["event_id", "time", "host", "event_code", "command_line", "id"],
    rows: [
      [1, "2024-03-01 09:00:00.25", "ws-07", 1, "cmd /c dir", "1"],
      [2, "2024-03-01 09:00:00.25", "ws-07", 1, "half \ufffd a pair", "1"],
    ],
    hasMore: true,
  });
});

it.each([
  "DELETE FROM events",
  "SELECT 1; DROP TABLE events",
  "SET enable_external_access = true",
  `COPY events TO '${space.path("copy.csv")}'`,
  `FROM read_text('${space.path("log.jsonl")}')`,
  `FROM '${path}'`,
  `FROM glob('${space.path("*")}')`,
  "SELEC 1",
])("refuses %s, and changes nothing", async (sql) => {
  await expect(table.query(sql, 1)).rejects.toMatchObject({ kind: "invalid" });
  expect(await countsAll()).toEqual([[3]]);
});

it("stops a query that takes too much memory, and answers the next", async () => {
  await expect(table.query("SELECT repeat('x', 2000000000)", 1)).rejects.toMatchObject({
    kind: "memory",
  });
  expect(await countsAll()).toEqual([[3]]);
});

it("stops a query that takes too long, and answers the next with its setup done again", async () => {
  const setup = ["CREATE TABLE shells AS FROM events WHERE command_line LIKE 'cmd%'"];
  const hurried = new QueryProcess(path, { setup, limits: { seconds: 2, memoryMiB: 256 } });
  const endless = hurried.query(
    "SELECT sum(a.range * b.range) FROM range(1e7::BIGINT) a, range(1e7::BIGINT) b",
    1,
  );
  const next = hurried.query("SELECT count(*) FROM shells", 1);
  await expect(endless).rejects.toMatchObject({ kind: "time" });
  expect((await next).rows).toEqual([[2]]);
  hurried.close();
});
