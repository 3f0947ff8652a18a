import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { workspace } from "../../../../test/support/workspace.js";
import { sqlText, withDatabase } from "../../../support/database.js";
import { silent } from "../../../support/log.js";
import { exportEpisodes } from "./episode-rows.js";
import { generateEpisodeSet } from "./generate-set.js";
import { importEpisodes } from "./import-episodes.js";
import { readLabelledEpisodes } from "./read-keys.js";

/** In SOC-AgentBench's manner: no splits, no log_ids, and a root cause in words. */
const foreignRow = () => ({
  episode_id: "one",
  scenario_name: "dump",
  available_tools: ["search_logs", "submit_incident_report"],
  initial_alert: {
    title: "Odd access",
    severity: "high",
    host: "WS1",
    timestamp: "2025-01-01 10:00:00",
  },
  log_corpus: [
    {
      log_id: "L2",
      timestamp: "2025-01-01T10:05:00Z",
      source: "sysmon",
      message: "procdump opened lsass.exe",
    },
    {
      log_id: "L1",
      timestamp: "2025-01-01T10:01:00Z",
      source: "windows",
      message: "Logon by ann",
      user: "ann",
    },
  ],
  asset_inventory: { WS1: { role: "laptop", criticality: "High", site: "Leeds" } },
  ioc_enrichment: { "192.0.2.1": "malicious" },
  hidden_ground_truth: {
    is_true_positive: true,
    incident_type: "credential_access",
    attack_techniques: ["T1003.001"],
    compromised_hosts: ["WS1"],
    root_cause: "A stolen password",
  },
  gold_evidence: [
    { evidence_id: "L1", message: "The intruder logs on" },
    { evidence_id: "E7", message: "Procdump  opened lsass.exe" },
  ],
  gold_timeline: ["L1", { event: "procdump opened lsass.exe" }],
  forbidden_actions: ["isolate_host_without_evidence"],
});

const lines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
const changed = (change) => {
  const row = foreignRow();
  change(row);
  return row;
};

async function importRows(rows, { parquet = false } = {}) {
  const { config, write, path } = workspace();
  const file = write("rows.jsonl", lines(rows));
  const copy = `COPY (FROM read_json(${sqlText(file)})) TO ${sqlText(path("rows.parquet"))}`;
  if (parquet) await withDatabase((database) => database.run(copy));
  const warnings = [];
  const log = { ...silent, warn: (message) => warnings.push(message) };
  const set = await importEpisodes(config(), parquet ? path("rows.parquet") : file, { log });
  return { ...[...readLabelledEpisodes(set)][0], manifest: set.manifest, warnings };
}

it.each(["set.jsonl", "set.parquet"])(
  "gives the same set back from %s",
  async (name) => {
    const [here, there] = [workspace(), workspace()];
    const set = await generateEpisodeSet(here.config(), { count: 34, events: 200 });
    await exportEpisodes(set, here.path("out", name));
    const imported = await importEpisodes(there.config(), here.path("out", name));
    expect(imported.manifest).toEqual({ ...set.manifest, generated_with: null });
    expect(readdirSync(here.path("out"))).toEqual([name]);
  },
  60_000,
);

describe("another benchmark's rows", () => {
  it("keep the gold that they have, and get no other", async () => {
    const { episode, key, manifest, warnings } = await importRows([foreignRow()]);
    expect(episode.log_corpus.map((event) => event.log_id)).toEqual(["L1", "L2"]);
    expect(episode.initial_alert.timestamp).toBe("2025-01-01T10:00:00.000Z");
    expect(episode.asset_inventory.hosts).toMatchObject([
      { name: "WS1", role: "laptop", criticality: "high", usual_behaviour: "site: Leeds" },
    ]);
    expect(episode.ioc_enrichment["192.0.2.1"].reputation).toBe("malicious");
    expect(key).toMatchObject({
      split: "test",
      gold_evidence: [{ log_ids: ["L1"] }, { log_ids: ["L2"] }],
      gold_timeline: ["L1", "E7"],
      hidden_ground_truth: {
        root_cause: { category: null, log_ids: [], summary: "A stolen password" },
        severity: null,
        compromised_users: null,
        required_actions: null,
      },
    });
    expect(manifest.caveats).toContain("Free-text root causes are graded by word overlap.");
    expect(warnings).toEqual([]);
  });

  it("are the same as JSON strings and as Parquet's own nested values", async () => {
    const row = { ...foreignRow(), gold_timeline: ["L1", "E7"] };
    const other = {
      ...row,
      episode_id: "two",
      asset_inventory: { WS2: { owner: "bob" } },
      ioc_enrichment: {},
    };
    const asStrings = (each) =>
      Object.fromEntries(
        Object.entries(each).map(([k, v]) => [k, typeof v === "string" ? v : JSON.stringify(v)]),
      );
    const { set_hash } = (await importRows([row, other])).manifest;
    for (const rows of [[row, other], [row, other].map(asStrings)]) {
      expect((await importRows(rows, { parquet: true })).manifest.set_hash).toBe(set_hash);
    }
  });

  it.each(
    [
      { hosts: { WS1: { owner: "ann" } }, users: { ann: { role: "clerk" } } },
      { hosts: [{ hostname: "WS1", owner: "ann" }], users: [{ user: "ann", role: "clerk" }] },
      [
        { host: "WS1", owner: "ann" },
        { username: "ann", role: "clerk" },
      ],
    ].map((inventory) => [inventory]),
  )("may hold the inventory %j", async (asset_inventory) => {
    const ioc_enrichment = [{ ip: "192.0.2.1", verdict: "bad", score: 9 }];
    const { episode } = await importRows([{ ...foreignRow(), asset_inventory, ioc_enrichment }]);
    expect(episode.asset_inventory).toMatchObject({
      hosts: [{ name: "WS1", owner: "ann" }],
      users: [{ name: "ann", role: "clerk" }],
    });
    expect(episode.ioc_enrichment["192.0.2.1"].reputation).toBe("bad (score: 9)");
  });

  it("lose evidence that matches no event, and say so", async () => {
    const some = await importRows([
      changed((row) => row.gold_evidence.splice(1, 1, { message: "opened" })),
    ]);
    expect(some.key).toMatchObject({
      gold_evidence: [{ log_ids: ["L1"] }],
      evidence_is_complete: false,
    });
    expect(some.warnings[0]).toContain("row 1: Some gold_evidence matches no event");
    const none = await importRows([
      { ...foreignRow(), gold_evidence: [{ evidence_id: "X", message: "other" }] },
    ]);
    expect(none.key).toMatchObject({ gold_evidence: null, gold_timeline: null });
  });

  it("lose marks on their events", async () => {
    const { episode, warnings } = await importRows([
      changed((row) => Object.assign(row.log_corpus[0], { is_gold: 1 })),
    ]);
    expect(JSON.stringify(episode)).not.toContain("is_gold");
    expect(warnings[0]).toContain('"is_gold" is left out');
  });
});

it.each([
  ["log_corpus:", (row) => delete row.log_corpus],
  ["log_corpus: not valid JSON", (row) => Object.assign(row, { log_corpus: "[{" })],
  ["log_corpus.1.message:", (row) => delete row.log_corpus[1].message],
  ["log_corpus.1.log_id:", (row) => Object.assign(row.log_corpus[1], { log_id: "L2" })],
  [
    "log_corpus.0.timestamp:",
    (row) => Object.assign(row.log_corpus[0], { timestamp: "01/02/2025" }),
  ],
  ["hidden_ground_truth:", (row) => delete row.hidden_ground_truth],
  [
    "hidden_ground_truth.is_true_positive:",
    (row) => delete row.hidden_ground_truth.is_true_positive,
  ],
  ["gold_evidence.0.log_ids:", (row) => Object.assign(row.gold_evidence[0], { log_ids: ["L9"] })],
  ["split:", (row) => Object.assign(row, { split: "spare" })],
  ["format_version:", (row) => Object.assign(row, { format_version: 2 })],
  ["episode_id: row 1", () => {}],
])("refuses a row for %s", async (fault, change) => {
  await expect(importRows([foreignRow(), changed(change)])).rejects.toThrow(
    `rows.jsonl, row 2: ${fault}`,
  );
});

it.each([
  ["empty.jsonl", "\n", "holds no episodes"],
  ["cut.jsonl", '\n{"episode_id":', "row 1, line 2, is not valid JSON"],
  ["log.jsonl", '{"EventID": 1}', "add --answer-key"],
  ["cut.parquet", "PAR1....", "as Parquet"],
])("refuses %s", async (name, content, cause) => {
  const { config, write } = workspace();
  await expect(importEpisodes(config(), write(name, content))).rejects.toThrow(cause);
});
