import { existsSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { describeWithSharedData, sharedData } from "../../../../../test/support/shared-data.js";
import { smallNetwork } from "../../../../../test/support/small-network.js";
import { workspace } from "../../../../../test/support/workspace.js";
import { chooseIndex } from "../../data.js";
import { auditDataset } from "./audit.js";
import { probeIndex } from "./probes.js";
import { renderAudit } from "./render.js";
import { auditWarnings } from "./warnings.js";

const space = workspace();
const config = space.config();
const network = (name, change) => space.write(`${name}/flows.csv`, smallNetwork(change));

/** An audit without its slow part, the playing. */
async function probe(dataset) {
  const { path, manifest } = await chooseIndex(config, { dataset });
  const found = await probeIndex(path);
  const warnings = auditWarnings({
    ...found,
    strata: manifest.strata,
    floors: {},
    ceiling: {},
    tells: [],
  }).join("\n");
  return { ...found, warnings, of: (name) => found.probes.find(({ feature }) => feature === name) };
}

describe("audit", () => {
  it("plays the floors and the oracle, finds a port that gives the label away, and leaves no run behind", async () => {
    const dataset = network("irc", ({ label }) =>
      label === "malicious" ? { dst_port: 6667 } : {},
    );
    const audit = await auditDataset(config, { dataset });
    expect(audit).toMatchObject({
      hosts: { scorable: 24, infected: 8, positive_units: 8 },
      played: { mode: "all", unit_count: 72 },
      floors: {
        "tcp_not_web/single_shot": { mcc: { value: 1 } },
        "always_malicious/single_shot": { fpr: { value: 1 } },
      },
      ceiling: { "oracle/soc_analyst": { per_flow_f1_macro_malicious: { value: 1 } } },
    });
    expect(audit.warnings.filter((warning) => warning.includes("solves"))).toEqual([
      expect.stringMatching(/^The port alone solves.*"TCP\/6667"/),
    ]);
    expect(renderAudit(audit)).toContain("tcp_not_web scores MCC 1.000");
    expect(existsSync(config.paths.runs_root)).toBe(false);
  });

  it("doesn't let a host memorise itself", async () => {
    const ownPort = (_, host) => ({
      dst_port: 2000 + host,
      label: host % 3 === 0 ? "malicious" : "benign",
    });
    const { of, warnings } = await probe(network("own-ports", ownPort));
    expect(of("port")).toMatchObject({ unit_mcc: 0, unit_mcc_same_hosts: 1 });
    expect(warnings).toContain("Remembering these hosts (by port)");
    expect(warnings).not.toContain("solves");
  });

  it("says what a data set with no labels, or with no positives, can't measure", async () => {
    const audit = await auditDataset(config, { dataset: network("bare", () => ({ label: "" })) });
    expect(renderAudit(audit)).toContain("No unit has labels");
    const clean = await probe(network("clean", () => ({ label: "benign" })));
    expect(clean).toMatchObject({ probes: [], warnings: expect.stringContaining("not misses") });
  });

  it("finds no feature that goes far on the synthetic sample", async () => {
    const { probes, warnings } = await probe("sample");
    expect(probes).toHaveLength(8);
    expect(warnings).toBe("");
  });
});

describeWithSharedData("audit on public data", () => {
  it("warns that direction solves a capture whose inside has public addresses", async () => {
    const { of, warnings } = await probe(sharedData("flows", "shortcut"));
    expect(of("direction")).toMatchObject({ unit_mcc: 1, flagged_values: ["outside to inside"] });
    expect(warnings).toContain("The direction alone solves");
  });

  it("warns that the labelled captures rest on five infected hosts", async () => {
    const { hosts, warnings } = await probe(sharedData("flows", "captures"));
    expect(hosts).toMatchObject({ scorable: 49, with_benign_units: 47 });
    expect(warnings).toMatch(/rest on 5 infected hosts.*176 of the 216/);
  });
});
