import { describe, expect, it } from "vitest";
import { workspace } from "../../test/support/workspace.js";
import { readText } from "../support/files.js";
import { packagePath } from "../support/package-files.js";
import { editorSchema } from "./editor-schema.js";
import { initConfig } from "./init-config.js";
import { loadConfig } from "./load-config.js";
import { composePrompt, loadPrompts } from "./prompts.js";

const load = (yaml, folder = workspace()) => loadConfig(folder.write("settings/mine.yaml", yaml));

describe("a config file", () => {
  it("holds only what it changes, and its own files lie beside it", () => {
    const folder = workspace();
    const config = load(
      "\ufeffpricing_path: p.yaml\r\nagent:\r\n  personas:\r\n    soc_analyst: {max_turns: 9}\r\nproviders:\r\n",
      folder,
    );
    expect(config.agent.personas.soc_analyst).toMatchObject({ max_turns: 9, max_tool_calls: 6 });
    expect(config.providers.openai).toMatchObject({
      model: "gpt-5.4",
      max_output_tokens: 16_384,
      temperature: null,
    });
    expect([config.pricing_path, config.paths.runs_root]).toEqual([
      folder.path("settings/p.yaml"),
      "runs",
    ]);
  });

  it.each([
    ["samplng: {}", 'unknown key "samplng": did you mean "sampling"?'],
    [
      "providers: {mine: {base_ur: x}}",
      'unknown key "providers.mine.base_ur": did you mean "base_url"?',
    ],
    ["datasets: {mine: {paths: [a], lable_group: benign}}", 'did you mean "label_group"?'],
    ["sampling: {smoke: {cost_budget_usd: -1}}", "sampling.smoke.cost_budget_usd: Too small"],
    ["agent: [", "is not valid YAML"],
    ["- a list", "must hold keys and values"],
  ])("is refused for %j", (yaml, message) => {
    expect(() => load(yaml)).toThrow(message);
  });

  it("has a shipped JSON Schema that is current (else run scripts/write-config-schema.ts)", () => {
    expect(readText(packagePath("config", "benchmark_config.schema.json"))).toBe(editorSchema());
  });
});

it("init writes files that change nothing, and never overwrites", () => {
  const folder = workspace();
  expect(initConfig(folder.path("config")).kept).toEqual([]);
  const written = loadConfig(folder.path("config/benchmark_config.yaml"));
  expect({ ...written, file: null, pricing_path: null }).toEqual({
    ...load(""),
    file: null,
    pricing_path: null,
  });
  folder.write("config/prompts/personas/soc_analyst.md", "Mine.");
  expect(initConfig(folder.path("config")).written).toEqual([]);
  expect(folder.read("config/prompts/personas/soc_analyst.md")).toBe("Mine.");
});

describe("prompts", () => {
  function withPart(name, text) {
    const folder = workspace();
    folder.write(`own/${name}`, text);
    return loadPrompts(folder.config(), "detection", folder.path("own"));
  }
  const compose = (library) =>
    composePrompt(library, {
      persona: "soc_analyst",
      withPlaybook: true,
      forbidden: ["DDoS", "gold_label", "c&c"],
    });

  it.each(["Watch for ddos.", "(gold_label)", "a C&C server"])(
    "are refused for the forbidden word in %j",
    (text) => {
      expect(() => compose(withPart("playbooks/soc_analyst.md", text))).toThrow(
        /soc_analyst.md holds the forbidden word/,
      );
    },
  );

  it("may hold a forbidden word inside another, and take the shipped parts that the user's folder lacks", () => {
    expect(compose(withPart("playbooks/soc_analyst.md", "Add kiddos."))).toMatch(
      /^# The task.*first-line.*Add kiddos\.$/s,
    );
  });

  it("have one hash for playbooks and one for the rest", () => {
    const [playbook, persona] = ["playbooks", "personas"].map((kind) =>
      withPart(`${kind}/soc_analyst.md`, "Changed."),
    );
    const shipped = loadPrompts(workspace().config(), "detection");
    expect(
      [playbook, persona].map((own) => [
        own.promptsSha === shipped.promptsSha,
        own.playbooksSha === shipped.playbooksSha,
      ]),
    ).toEqual([
      [true, false],
      [false, true],
    ]);
  });
});
