import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { describeWithSharedData, sharedData } from "../../test/support/shared-data.js";
import { smallEpisode, toolsOn } from "../../test/support/small-episode.js";
import { workspace } from "../../test/support/workspace.js";
import { loadConfig } from "../config/load-config.js";
import { columnOf } from "../engine/table.js";
import { generateEpisodes } from "../tracks/investigation/generate/generate-episodes.js";
import { loadCatalogue } from "./catalogue.js";
import { parentTechniqueId } from "./technique.js";

const catalogue = loadCatalogue();
const lookUp = (query, from = catalogue) =>
  toolsOn(smallEpisode(), from)("lookup_mitre_technique", { query });
const missing = (ids) => ids.filter((id) => !catalogue.get(catalogue.currentId(id)));

it("has over 200 techniques, each with its parent and a sentence of its own", () => {
  const { techniques } = catalogue;
  expect(techniques.length).toBeGreaterThan(200);
  expect(new Set(techniques.map(({ description }) => description)).size).toBe(techniques.length);
  expect(techniques.filter(({ description }) => !/^.{20,}\.$/.test(description))).toEqual([]);
  expect(missing(techniques.map(({ id }) => parentTechniqueId(id)))).toEqual([]);
});

it("has every technique that the scenarios use", () => {
  const episodes = [...generateEpisodes({ count: 144, seed: "catalogue", events: 200 })];
  expect(missing(episodes.flatMap(({ key }) => key.hidden_ground_truth.attack_techniques))).toEqual(
    [],
  );
}, 60_000);

it("reads ids however they are written, and counts retired ones as their successors", () => {
  const written = [" t1003/001 ", "T1003.001 (LSASS Memory)", "T1562.004", "T9999", "phishing"];
  expect(written.map((id) => catalogue.currentId(id))).toEqual([
    "T1003.001",
    "T1003.001",
    "T1686",
    "T9999",
    "phishing",
  ]);
  expect(lookUp("T1086")).toMatchObject({
    rows: [{ 0: "T1059.001" }],
    note: "T1086 is now T1059.001.",
  });
  expect(lookUp("T9999")).toMatchObject({ rows: [], note: "T9999 is not in this catalogue." });
  expect(columnOf(lookUp("T1558"), "id")).toContain("T1558.003");
});

it.each([
  ["lsass memory dumped", "T1003.001"],
  ["password spray", "T1110.003"],
  ["new access key", "T1098.001"],
  ["DNS tunneling", "T1071.004"],
  ["shadow copies deleted", "T1490"],
  ["microphone", "T1123"],
])("finds %s", (query, id) => {
  expect(columnOf(lookUp(query), "id").slice(0, 3)).toContain(id);
});

describe("a STIX bundle", () => {
  const pattern = (id, more) => ({
    type: "attack-pattern",
    id: `attack-pattern--${id}`,
    name: `Name of ${id}`,
    external_references: [{ source_name: "mitre-attack", external_id: id }],
    ...more,
  });
  function load(objects) {
    const { write } = workspace();
    write("settings/attack.json", JSON.stringify({ type: "bundle", objects }));
    return loadCatalogue(
      loadConfig(write("settings/my.yaml", "investigation: {attack_bundle_path: attack.json}")),
    );
  }

  it("takes the catalogue's place", () => {
    const [source_ref, target_ref] = ["attack-pattern--T1902", "attack-pattern--T1901"];
    const bundle = load([
      pattern("T1901", { description: "Uses [a tool](https://tool.example).(Citation: A Book)" }),
      pattern("T1902", { revoked: true }),
      pattern("T1903", { x_mitre_deprecated: true }),
      {
        type: "relationship",
        id: "relationship--1",
        relationship_type: "revoked-by",
        source_ref,
        target_ref,
      },
    ]);
    expect(bundle.techniques).toEqual([
      { id: "T1901", name: "Name of T1901", tactics: [], description: "Uses a tool." },
    ]);
    expect(columnOf(lookUp("T1902", bundle), "id")).toEqual(["T1901"]);
    expect(bundle.currentId("T1562.004")).toBe("T1686");
  });

  it("is refused if it has no techniques", () => {
    expect(() => load([])).toThrow(/attack_bundle_path\) holds no ATT&CK technique/);
  });
});

describeWithSharedData("against MITRE's list", () => {
  it("has current ids, names and tactics, and every succession", () => {
    const lines = readFileSync(sharedData("attack", "techniques.tsv"), "utf8")
      .trimEnd()
      .split(/\r?\n/);
    const rows = lines.slice(1).map((line) => line.split("\t"));
    const byId = new Map(
      rows.map(([id, name, tactics, , status]) => [id, [name, tactics, status]]),
    );
    for (const { id, name, tactics } of catalogue.techniques) {
      expect([name, tactics.join(), "active"]).toEqual(byId.get(id));
    }
    for (const [id, , , , , , current] of rows) expect(catalogue.currentId(id)).toBe(current || id);
  });

  it("has every technique of the recordings", () => {
    const folder = sharedData("incidents", "recordings");
    const keys = readdirSync(folder).map((name) =>
      JSON.parse(readFileSync(`${folder}/${name}/answer-key.json`, "utf8")),
    );
    expect(missing(keys.flatMap((key) => key.attack_techniques))).toEqual([]);
  });
});
