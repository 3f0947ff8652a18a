import { existsSync, readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { workspace } from "./support/workspace.js";

it("generates, exports and imports the same set", async () => {
  const [here, there] = [workspace(), workspace()];
  const made = (
    await here.socbench(["episodes", "generate", "--count", "14", "--events", "200", "--json"])
  ).json();
  expect(made).toMatchObject({
    episode_count: 14,
    splits: { train: 10, validation: 2, test: 2 },
    caveats: ["The episodes are synthetic."],
  });
  expect(existsSync(here.path("episodes", made.set_hash, "manifest.json"))).toBe(true);

  const out = there.path("set.jsonl");
  const exported = await here.socbench([
    "episodes",
    "export",
    made.set_hash.slice(0, 6),
    "--out",
    out,
  ]);
  expect(exported.stdout).toContain("Wrote 14 episodes");
  const [row] = there.readJsonl(out);
  const keys = `episode_id scenario_name split twin_id available_tools initial_alert log_corpus asset_inventory
    ioc_enrichment hidden_ground_truth gold_evidence gold_timeline forbidden_actions`;
  expect(Object.keys(row)).toEqual(expect.arrayContaining(keys.split(/\s+/)));

  const imported = (await there.socbench(["episodes", "import", out, "--json"])).json();
  expect({ ...imported, path: made.path }).toEqual(made);
}, 60_000);

it("refuses a malformed file with its row and key, and stores nothing", async () => {
  const { socbench, write, path } = workspace();
  write(
    "bad.jsonl",
    JSON.stringify({
      episode_id: "a",
      initial_alert: { title: "t" },
      log_corpus: [{ source: "s" }],
    }),
  );
  const { code, stdout, stderr } = await socbench(["episodes", "import", "bad.jsonl"]);
  expect([code, stdout]).toEqual([2, ""]);
  expect(stderr).toContain("bad.jsonl, row 1: log_corpus.0.log_id:");
  expect(readdirSync(path("episodes"))).toEqual([]);
}, 60_000);

it("makes episodes of the chosen scenarios only", async () => {
  const { socbench, path, readJsonl } = workspace();
  const flags = [
    "episodes",
    "generate",
    "--count",
    "4",
    "--events",
    "200",
    "--json",
    "--scenarios",
  ];
  const made = (await socbench([...flags, "kerberoasting"])).json();
  await socbench(["episodes", "export", made.set_hash, "--out", "set.jsonl"]);
  expect(readJsonl(path("set.jsonl")).map((row) => row.scenario_name)).toEqual(
    Array(4).fill("kerberoasting"),
  );
  const misspelt = await socbench([...flags, "kerberosting"]);
  expect([misspelt.code, misspelt.stderr]).toEqual([2, expect.stringContaining("kerberoasting")]);
});
