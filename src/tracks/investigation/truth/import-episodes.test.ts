import { cpSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { workspace } from "../../../../test/support/workspace.js";
import { importEpisodes } from "./import-episodes.js";
import { readLabelledEpisodes } from "./read-keys.js";

const inputs = "test/fixtures/inputs";
const answerKey = join(inputs, "ev/key.json");

async function imported(path, options = {}) {
  const warnings = [];
  const log = { warn: (message) => warnings.push(message), info() {}, debug() {} };
  const set = await importEpisodes(workspace().config(), path, { ...options, log });
  const episodes = [...readLabelledEpisodes(set)];
  return { episodes, events: episodes[0].episode.log_corpus, warnings, manifest: set.manifest };
}

const timestamp = "2024-03-01T09:00:00.000Z";
const dana = { timestamp, user: "dana", src_ip: "192.0.2.55" };
const windows = {
  ...dana,
  source: "windows",
  host: "ws-07.example.test",
  fields: { EventID: 4625 },
};
const linux = { ...dana, source: "linux", host: "web-01" };
const azure = { ...dana, source: "azure", user: "dana@example.test" };
const sysmon = {
  ...windows,
  source: "sysmon",
  dst_ip: "198.51.100.7",
  fields: { Image: "C:\\Tools\\sync.exe" },
};
const assumptions = [
  expect.stringContaining("--timezone"),
  expect.stringContaining("--date-order"),
];

it.each([
  [
    "winlogbeat-ecs-sysmon.ndjson",
    [sysmon, { message: expect.stringContaining("cmd /c net user") }],
  ],
  ["ecs-agent-name.ndjson", [{ ...dana, host: "web-01" }, {}]],
  ["sshd-invalid-user.log", [{ ...linux, user: "oracle" }, { user: "dana" }, { user: null }]],
  ["evtx-dump.jsonl", [windows, {}]],
  ["windows-xml-lines.log", [windows, {}]],
  ["splunk-export.json", [windows, {}]],
  ["splunk-classic.log", [windows, {}], assumptions],
  ["get-winevent.jsonl", [{ ...windows, src_ip: null }, {}]],
  ["entra-graph.jsonl", [azure, {}]],
  ["entra-portal.csv", [azure, {}]],
  ["journald.jsonl", [linux, {}]],
  ["rfc5424.log", [linux, {}]],
  ["ausearch-i.log", [{ ...linux, host: null }, {}], assumptions],
  ["sentinel-securityevent.jsonl", [windows, {}]],
  [
    "cloudtrail.json.gz",
    [{ ...dana, source: "cloudtrail", message: expect.stringContaining("ListUsers") }, {}],
  ],
])("imports %s", async (file, expected, expectedWarnings = []) => {
  const { events, warnings } = await imported(join(inputs, "ev", file), { answerKey });
  expect(events).toMatchObject(expected);
  expect(warnings).toEqual(expectedWarnings);
});

it("takes the split of SOC-AgentBench's rows from their file's name", async () => {
  const { episodes } = await imported(join(inputs, "agentbench/data/train-00000-of-00001.parquet"));
  expect(episodes).toMatchObject([{ key: { episode_id: "soc-000001", split: "train" } }]);
});

it.each(["agentbench", "agentbench/data"])("makes one set of the folder %s", async (folder) => {
  const { manifest } = await imported(join(inputs, folder));
  expect(manifest).toMatchObject({
    episode_count: 2,
    splits: { train: 1, validation: 0, test: 1 },
  });
});

it("reads a folder as one recording, without the key that lies in it", async () => {
  const { path } = workspace();
  for (const file of ["evtx-dump.jsonl", "rfc5424.log", "key.json"])
    cpSync(join(inputs, "ev", file), path("logs", file));
  const { events, episodes, warnings } = await imported(path("logs"), {
    answerKey: path("logs/key.json"),
  });
  expect(events.map(({ source }) => source)).toEqual(["windows", "linux", "windows", "linux"]);
  expect(episodes[0].episode.initial_alert.host).toBe("ws-07.example.test");
  expect(warnings).toEqual([]);
});

it("warns of a log that a folder of recordings leaves unread", async () => {
  const { path } = workspace();
  cpSync(answerKey, path("all/one/answer-key.json"));
  for (const name of ["logs.log", "auth.log", "README.md"])
    cpSync(join(inputs, "ev/rfc5424.log"), path("all/one", name));
  expect((await imported(path("all"))).warnings).toEqual([
    expect.stringMatching(/auth\.log is left out/),
  ]);
});

it("reads local times in the zone and order that it is given", async () => {
  const options = { answerKey, timezone: "Europe/Berlin", dateOrder: "dmy" };
  const { events, warnings } = await imported(join(inputs, "ev/ausearch-i.log"), options);
  expect(events[0].timestamp).toBe("2024-01-03T08:00:00.000Z");
  expect(warnings).toEqual([]);
});

it("scrubs an event that is nearly as long as the limit", async () => {
  const line = JSON.stringify({ message: `T1003 ${"A".repeat(8_000_000)}` });
  const { events } = await imported(workspace().write("log", line), { answerKey });
  expect(events[0].message).toMatch(/^item AAAA/);
});

it("refuses a gzip of 20 million lines", async () => {
  const path = workspace().write("log.gz", gzipSync("a\n".repeat(20_000_000), { level: 1 }));
  await expect(imported(path, { answerKey })).rejects.toThrow("over 10,000,000 lines, the limit");
});
