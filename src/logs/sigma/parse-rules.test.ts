import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { ruleText } from "../../../test/support/sigma.js";
import { workspace } from "../../../test/support/workspace.js";
import { loadRules } from "./load-rules.js";
import { parseRules } from "./parse-rules.js";

const plain = ruleText("{Image: a}");
const withCondition = (condition) => ruleText(`a: {Image: a}\ncondition: ${condition}`);
const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));

function expectFault(text, kind, line, words) {
  const fault = { kind, line, file: "r.yml", message: expect.stringContaining(words) };
  expect(parseRules(text, "r.yml")).toMatchObject({ rules: [], faults: [fault] });
}

it("reads a rule's id, level, author and techniques", () => {
  const tags = "tags: [attack.execution, attack.t1059.001, attack.T1112, attack.s0002]";
  const { rules, faults } = parseRules(`${plain}id: 007\nlevel: High\nauthor: [Ann, Bo]\n${tags}`);
  expect(faults).toEqual([]);
  expect(rules).toMatchObject([
    {
      id: "007",
      title: "Example",
      level: "high",
      author: "Ann, Bo",
      techniques: ["T1059.001", "T1112"],
    },
  ]);
  expect(parseRules(plain).rules).toMatchObject([
    { id: null, level: null, author: null, techniques: [] },
  ]);
});

describe("an invalid rule", () => {
  it.each([
    ["", 1, "empty"],
    ["just words", 1, "A rule is a map"],
    [plain.replace("title", "name"), 1, 'no "title"'],
    [plain.replace("logsource", "source"), 1, 'no "logsource"'],
    [plain.replace(/ +condition.*/, ""), 3, 'needs a "condition"'],
    [`${plain}level: severe`, 6, "Unknown level"],
    [`${plain}title: Again`, 6, "given twice"],
    [plain.replace("  condition", "\tcondition"), 5, "not valid YAML"],
    [ruleText("{Image: *.exe}"), 4, "alias: quote it"],
    [ruleText("{Image: !x y}"), 4, "tag: quote it"],
    [ruleText("{Image|contain: a}"), 4, 'did you mean "contains"'],
    [ruleText("{Image|constructor: a}"), 4, "Unknown modifier"],
    [ruleText("{Image|contains|endswith: a}"), 4, "can't be combined"],
    [ruleText("{Image|re|windash: a}"), 4, "can't be combined"],
    [ruleText("{Image|i: a}"), 4, 'needs "re"'],
    [ruleText("{Image|contains: }"), 4, "no value"],
    [ruleText("{Image: []}"), 4, "empty"],
    [ruleText("{}"), 4, "empty"],
    [ruleText(""), 4, "empty"],
    [ruleText("{Image: {a: b}}"), 4, "not a map"],
    [ruleText("{Ip|cidr: 10.0.0.0/33}"), 4, "no network"],
    [ruleText("{Ip|cidr: 10.1/8}"), 4, "no network"],
    [ruleText("{Port|gt: many}"), 4, "no number"],
    [ruleText("{Image|exists: maybe}"), 4, "true or false"],
    [ruleText("{Image|fieldref: 'Parent*'}"), 4, "no wildcard"],
    [ruleText("{Image|contains|base64: abc}"), 4, "wildcard can't be encoded"],
    [ruleText("{Image|base64offset|contains: a}"), 4, "too short"],
    [ruleText('{"Im\\0age": a}'), 4, "control character"],
    [withCondition("b"), 5, "no selection"],
    [withCondition("a and"), 5, "ends where"],
    [withCondition("a a"), 5, '"and" or "or"'],
    [withCondition("(a"), 5, '")"'],
    [withCondition("a and not 1 of filter*"), 5, "No selection's name fits"],
    [withCondition("2 of them"), 5, '"2 of"'],
  ])("%j is refused at line %i: %s", (text, line, words) =>
    expectFault(text, "invalid", line, words),
  );

  it("has each of its faults reported", () => {
    const { faults } = parseRules(
      ruleText("a: {Image|nope: a}\nb: {Ip|cidr: x}\ncondition: a and b and c"),
    );
    expect(faults.map(({ line }) => line)).toEqual([4, 5, 6]);
  });
});

describe("what isn't supported", () => {
  const correlation = "title: Many\ncorrelation:\n  type: event_count\n  rules: [base]\n";

  it.each([
    [correlation, 2, "Correlations"],
    ["title: Less\nfilter: {rules: [base]}", 2, "Filter documents"],
    [`action: global\n${plain}`, 1, "Collections"],
    [`${plain}taxonomy: ecs`, 6, "taxonomy"],
    [withCondition("a | count() by User > 5"), 5, "Aggregations"],
    [ruleText("a: {Image: a}\ntimeframe: 5m\ncondition: a"), 5, "timeframe"],
    [ruleText("{User|expand: '%admins%'}"), 4, "Placeholders"],
    [ruleText("{Image|re: 'a(?!b)'}"), 4, "lookaround"],
    [ruleText("{Image|re: '(a)\\1'}"), 4, "backreference"],
    [ruleText("{Image|wide: a}"), 4, "must follow"],
    [ruleText("{<<: {Image: a}}"), 4, "merge key"],
    [
      ruleText("{Image: a}", "product: linux, category: process_creation"),
      2,
      "Windows events only",
    ],
    [ruleText("{Image: a}", "category: proxy"), 2, "Windows events only"],
    [ruleText("{Image: a}", "product: windows, service: constructor"), 2, "no Windows channel"],
    [
      ruleText("{Image: a}", "product: windows, category: file_event, service: system"),
      2,
      "no Windows channel",
    ],
  ])("%j is named at line %i: %s", (text, line, words) =>
    expectFault(text, "unsupported", line, words),
  );

  it("takes with it the rule that only feeds a correlation", () => {
    const text = `${plain}name: base\n---\n${plain}---\n${correlation}`;
    expect(parseRules(text).rules.map(({ line }) => line)).toEqual([8]);
    expect(parseRules(`${text}  generate: true`).rules.map(({ line }) => line)).toEqual([1, 8]);
  });
});

describe("a hostile rule", () => {
  const laughs = times(9, (n) => `k${n + 1}: &k${n + 1} [${times(9, () => `*k${n}`)}]`).join("\n");
  const longSelection = `a: {Image: [${times(200, (n) => `v${n}`)}]}`;

  it.each([
    ["aliases that multiply", `k0: &k0 [ha]\n${laughs}\n${plain}`, "limit"],
    ["an alias within itself", `k: &k [*k]\n${plain}`, "nested"],
    ["deep YAML", `k: ${"[".repeat(5000)}${"]".repeat(5000)}`, "nested"],
    ["a long text", `${plain}#${"x".repeat(600_000)}`, "512 KiB"],
    ["deep brackets", withCondition(`${"(".repeat(500)}a${")".repeat(500)}`), "nested"],
    ["many negations", withCondition(`${"not ".repeat(500)}a`), "nested"],
    ["a long condition", withCondition(`${"a or ".repeat(5000)}a`), "2,000 words"],
    [
      "a selection named very often",
      ruleText(`${longSelection}\ncondition: ${"a or ".repeat(200)}a`),
      "20,000 values",
    ],
    ["many fields", ruleText(`{${times(200, (n) => `F${n}: a`)}}`), "100 fields"],
    ["dashes that multiply", ruleText(`{Image|windash|base64: '${" -a".repeat(40)}'}`), "3 flags"],
    [
      "a name that invites backtracking",
      ruleText(`${"a".repeat(200)}: {Image: a}\ncondition: 1 of ${"a*".repeat(50)}b`),
      "fits",
    ],
  ])("with %s is refused", (_, text, words) =>
    expectFault(text, "invalid", expect.any(Number), words),
  );
});

describe("loading", () => {
  it("reads rules as people save them, and goes on after a bad file", async () => {
    const { write, path } = workspace();
    write("rules/a.yml", `\ufeff${plain.replaceAll("\n", "\r\n")}`);
    write("rules/b.yml", Buffer.from([0, 1, 2, 0, 255, 0, 0, 7]));
    write("rules/deep/c.YAML", Buffer.from(`\ufeff${plain}`, "utf16le"));
    write("rules/d.yml.gz", gzipSync(`---\n${plain}---\n`));
    write("rules/e.yml", plain.replaceAll("\n", "\r"));
    write("rules/README.md", "Not a rule.");
    const { rules, faults } = await loadRules([path("rules"), path("rules/a.yml")]);
    expect(rules.map(({ condition }) => condition)).toEqual(
      times(4, () => parseRules(plain).rules[0].condition),
    );
    expect(faults).toMatchObject([{ kind: "invalid", file: path("rules/b.yml") }]);
  });

  it("refuses a folder with no rules", async () => {
    await expect(loadRules([workspace().dir])).rejects.toThrow("No .yml or .yaml file");
  });
});
