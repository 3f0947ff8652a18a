import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { parse } from "yaml";
import { loadRules } from "../src/logs/sigma/load-rules.js";
import { matchLogs } from "../src/logs/sigma/match-logs.js";
import { describeWithSharedData } from "./support/shared-data.js";
import { asLines, ruleText, sigmaHq, windowsEvent } from "./support/sigma.js";
import { workspace } from "./support/workspace.js";

describe("the sigma command", () => {
  const { socbench, write } = workspace();
  write(
    "rules/whoami.yml",
    `${ruleText("{CommandLine|contains: whoami}")}id: r-1\nlevel: high\nauthor: Ann\n`,
  );
  write("rules/dir.yml", `${ruleText("{CommandLine|contains: dir}")}level: low\n`);
  write("rules/many.yml", "title: Many\ncorrelation: {type: event_count}\n");
  write("bad.yml", ruleText("{CommandLine|re: '(a'}"));
  write(
    "logs/a.jsonl",
    asLines(["dir", "whoami \u001b[2J"].map((CommandLine) => windowsEvent({ CommandLine }))),
  );

  it("prints each match with its rule's title, level and author, and names the rule that it skips", async () => {
    const { code, stdout, stderr } = await socbench(["sigma", "match", "rules", "--logs", "logs"]);
    expect(code, stderr).toBe(0);
    expect(stdout).toMatch(
      /\[high\] Example, by Ann\n.*ws-07 +logs.a\.jsonl, event 2\n.*whoami \\u001b/,
    );
    expect(stdout).toContain("2 matches in 2 events, from 2 of 2 rules.");
    expect(stderr).toMatch(/many\.yml:2: Correlations/);
  });

  it("gives matches as JSON, and exits 3 when a rule that was named can't run", async () => {
    const args = [
      "sigma",
      "match",
      "rules/whoami.yml",
      "rules/dir.yml",
      "rules/many.yml",
      "--logs",
      "logs/a.jsonl",
    ];
    const { code, json } = await socbench([...args, "--min-level", "medium", "--json"]);
    expect(code).toBe(3);
    expect(json()).toMatchObject({
      rules_run: 1,
      matches: [
        {
          rule_id: "r-1",
          author: "Ann",
          file: "logs/a.jsonl",
          event: { number: 2, fields: { EventID: 1 } },
        },
      ],
      skipped: [{ kind: "unsupported", file: "rules/many.yml", title: "Many" }],
    });
  });

  it("checks rules, and fails only for an invalid one", async () => {
    expect(await socbench(["sigma", "check", "rules"])).toMatchObject({ code: 0 });
    const { code, stdout } = await socbench(["sigma", "check", "rules", "bad.yml"]);
    expect(code).toBe(2);
    expect(stdout).toMatch(/bad\.yml:4: This regular expression can't be used.*\n2 rules can run/);
  });
});

describeWithSharedData("SigmaHQ's rules", () => {
  let loaded;
  beforeAll(async () => {
    const folders = ["rules/windows", "rules-emerging-threats", "rules-threat-hunting"];
    loaded = await loadRules(folders.map((folder) => sigmaHq(folder)));
  }, 300_000);

  it("are all valid, and all of those in rules/windows are supported", () => {
    const isWindows = ({ file }) => file.startsWith(sigmaHq("rules/windows"));
    expect(
      loaded.faults.filter((fault) => fault.kind !== "unsupported" || isWindows(fault)),
    ).toEqual([]);
    expect(loaded.rules.filter(isWindows)).toHaveLength(2407);
  });

  it("all run, and match the 202 regression samples at least as often as each one's info.yml says", async () => {
    const samples = readdirSync(sigmaHq("regression_data"), { recursive: true, encoding: "utf8" })
      .filter((path) => path.endsWith("info.yml"))
      .map((path) => parse(readFileSync(sigmaHq("regression_data", path), "utf8")))
      .flatMap((info) =>
        (info.regression_tests_info ?? []).map((test) => ({
          ...test,
          id: info.rule_metadata[0].id,
        })),
      );
    expect(samples).toHaveLength(202);
    const paths = [...new Set(samples.map(({ path }) => sigmaHq(path)))];
    const { matches, faults } = await matchLogs(paths, loaded.rules, {
      limits: { seconds: 120, memoryMiB: 1024 },
    });
    expect(faults).toEqual([]);
    const wrong = samples.flatMap(({ id, path, match_count }) => {
      const file = sigmaHq(path);
      const count = matches.filter(
        ({ rule, event }) => rule.id === id && event.file === file,
      ).length;
      return (match_count === undefined ? count > 0 : count === match_count)
        ? []
        : [[basename(dirname(path)), count]];
    });
    // These four say 1, but hold more events that fit their rule.
    expect(Object.fromEntries(wrong)).toEqual({
      file_event_win_anydesk_artefact: 3,
      file_event_win_cred_dump_tools_dropped_files: 3,
      registry_set_change_security_zones: 3,
      registry_set_disable_administrative_share: 2,
    });
  }, 300_000);
});
