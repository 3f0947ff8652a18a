import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { asLines, ruleText, windowsEvent } from "../../../test/support/sigma.js";
import { workspace } from "../../../test/support/workspace.js";
import { readEvents } from "../read-events.js";
import { writeEventsTable } from "../table/events-table.js";
import { QueryProcess } from "../table/query-process.js";
import { matchLogs } from "./match-logs.js";
import { matchRules } from "./match-rules.js";
import { parseRules } from "./parse-rules.js";

const base64 = (text, encoding = "utf8") => Buffer.from(text, encoding).toString("base64");
const atOffsets = (encoding) =>
  ["", "a", "ab"].map((start) => base64(`${start}secret word!`, encoding));
const missing = undefined;
const injection = "x'); DROP TABLE events; --";

/** A detection, values of the field `F` that it matches, and values that it doesn't. An object gives several fields. */
const cases = [
  ["{F: Whoami}", ["whoami", "WHOAMI"], ["whoami ", "a whoami", "", missing]],
  ["{F: [a, b, c, d, e]}", ["A", "e"], ["ab", "a\nb", ""]],
  ["{F: [ÄΟΣ, İx]}", ["äοσ", "ÄΟΣ", "İX"], ["aοσ"]],
  ["{F: 'a*b?'}", ["abc", "a\n..b\n", "ab😀"], ["ab", "abcd", "xabc"]],
  ["{F: '*'}", ["", "a"], [missing]],
  ["{F: '100%_.(a)'}", ["100%_.(a)"], ["100xx.(a)", "100%_xa"]],
  ["{F: '?%_.[a]'}", ["1%_.[a]"], ["1xx.[a]", "1%_xa"]],
  [String.raw`{F: 'a\*\?'}`, ["a*?"], ["abc", "a\\*\\?"]],
  [String.raw`{F: 'C:\a\\b\\*'}`, ["C:\\a\\b\\", "c:\\a\\b\\x"], ["C:\\a\\\\b\\x", "C:\\a\\b*"]],
  [String.raw`{F: '\\\\a\\\*'}`, ["\\\\a\\*"], ["\\a\\*", "\\\\a\\b"]],
  [String.raw`{F|contains: '\tmp\'}`, ["C:\\tmp\\a"], ["C:\\tmp*", "C:\\tmp"]],
  ["{F|startswith: [a, b, c, d*e]}", ["ax", "d-e-"], ["xa", "x\na"]],
  ["{F|endswith: [a, b, c, d]}", ["xa"], ["ax", "a\n"]],
  ["{F|contains|all: [a, b]}", ["ba"], ["a", "b"]],
  ["{F|cased|contains: Ab}", ["xAb"], ["xab"]],
  ["{F: 4624}", ["4624"], ["46240"]],
  ["{F: [1.10, 007]}", ["1.10", "007"], ["1.1", "7"]],
  ["{F: 0x10}", ["0x10", "16"], ["10"]],
  ["{F: true}", ["true", "True"], ["false"]],
  ["{F: null}", [missing], ["", "null"]],
  ["{F: ''}", [""], [missing, " "]],
  ["{F: [null, a]}", [missing, "a"], ["b"]],
  ["{F|exists: true}", ["", "a"], [missing]],
  ["{F|exists: false}", [missing], [""]],
  ["{Absent: null}", ["a"], []],
  ["{Absent|contains: a}", [], ["a"]],
  ["{F|neq: [a, b]}", ["c", missing], ["A", "b"]],
  [
    "{F|windash|contains: ' -s /f a-b'}",
    ["x /s -f a-b", "x –s ―f a-b", " —s /f a-b"],
    ["x +s -f a-b", "x -s -f a/b"],
  ],
  ["{F|base64: whoami}", [base64("whoami")], ["whoami"]],
  ["{F|base64offset|contains: secret}", atOffsets("utf8"), [base64("secre_"), base64("a_ecret")]],
  ["{F|wide|base64offset|contains: secret}", atOffsets("utf16le"), atOffsets("utf8")],
  ["{F|utf16be|base64: cmd}", [base64("\0c\0m\0d")], [base64("cmd", "utf16le")]],
  ["{F|utf16|base64: cmd}", [base64("\ufeffcmd", "utf16le")], [base64("cmd", "utf16le")]],
  ["{F|windash|base64: 'a -b'}", [base64("a /b"), base64("a -b")], [base64("a +b")]],
  [String.raw`{F|re: 'a\d{2}.$'}`, ["xa12b"], ["A12b", "a12\n", "a12bc"]],
  ["{F|re|i: '^a|b$'}", ["Ax", "xB"], ["xa", "x\na"]],
  ["{F|re|m: '^a$'}", ["x\na\ny"], ["xa"]],
  ["{F|re|s: 'a.b'}", ["a\nb"], ["ab"]],
  [String.raw`{F|re: '[(?!]\\1'}`, ["!\\1"], ["a\\1"]],
  [
    "{F|cidr: 172.16.0.0/12}",
    ["172.16.0.0", "172.31.255.255", "::ffff:172.20.0.1", "0:0:0:0:0:ffff:ac10:1"],
    ["172.32.0.0", "172.160.0.1", "172.16.0.256", "172.16.0", "-", "", "ac10::1", missing],
  ],
  [
    "{F|cidr: 'fe80::/10'}",
    ["FE80::1%4", "febf:0:0:0:1:2:3:4", "fe80::"],
    ["fec0::1", "fe8::1", "fe80:::1"],
  ],
  [
    "{F|cidr: ['::1/128', 10.0.0.1]}",
    ["::1", "0:0:0:0:0:0:0:1", "10.0.0.1"],
    ["::", "1::", "0.0.0.1", "10.0.0.10"],
  ],
  ["{F|gt: 9}", ["10", "9.5", "0x10"], ["9", "many", "nan", "inf", missing]],
  ["{F|gte: -1, F|lt: 2}", ["-1", "1"], ["-2", "2"]],
  ["{F|lte: 2}", ["2"], ["10", ""]],
  [
    "{F|hour|gte: 22}",
    ["2024-03-01 23:00:00.123", "2024-03-01T22:00:00+02:00"],
    ["2024-03-01 21:59:59", "23"],
  ],
  [
    "{F|year: 2024, F|month: 3, F|week: 9, F|day: 1, F|minute: 5}",
    ["2024-03-01 09:05:00"],
    ["2024-03-01 09:06:00"],
  ],
  ["{F|fieldref: G}", [{ F: "a", G: "A" }], [{ F: "a", G: "*" }, "G", missing]],
  ["{F|fieldref|endswith: G}", [{ F: "ab", G: "B" }], [{ F: "ba", G: "b" }]],
  ["{F|fieldref|neq: G}", [{ F: "a", G: "b" }], [{ F: "a", G: "a" }]],
  ["[{F: a, G: b}, {F: c}]", [{ F: "a", G: "b" }, "c"], ["a"]],
  ["[needle, 'C:\\x*z']", ["a NEEDLE b", { G: "c:\\xyz" }], [{ needle: "a" }]],
  ["{'|all': [pin, thread]}", [{ F: "a pin", G: "thread" }], ["pin"]],
  ["{NewValue: a, Old_Value: b}", [{ "New Value": "a", "Old Value": "b" }], [{ "New Value": "a" }]],
  ["{Imphash: ab12}", [{ Hashes: "MD5=00,IMPHASH=AB12" }], [{ Hashes: "MD5=AB12,IMPHASH=00" }]],
  [`{"${injection}": "${injection}"}`, [{ [injection]: injection }], [injection]],
  [`{F|re: "' OR ''='"}`, ["' OR ''='"], ["a"]],
  [`{'a/b~"$.*': a}`, [{ 'a/b~"$.*': "a" }], ["a"]],
  ['{F|contains: "a\\0b"}', ["a\0b"], ["a", "ab"]],
  ["a: {F: &v [a, b]}\nb: {G: *v}\ncondition: a and b", [{ F: "a", G: "b" }], ["a"]],
  ["a: {F: a}\nb: {G: b}\ncondition: a and not b", ["a", { F: "a", G: "c" }], [{ F: "a", G: "b" }]],
  ["a: {F: a, Absent: b}\ncondition: not a", ["a", missing], []],
  ["a: [a1]\nb: [b1]\nc: [c1]\ncondition: a or b and not c", ["a1 c1", "b1"], ["b1 c1"]],
  [
    "a: [a1]\nb: [b1]\nc: [c1]\ncondition: not (a or b) and not not c",
    ["c1"],
    ["a1 c1", "b1 c1", ""],
  ],
  ["a: [a1]\nb: [b1]\n_c: [c1]\ncondition: all of them", ["a1 b1"], ["a1 c1"]],
  ["a: [a1]\n_c: [c1]\ncondition: 1 of them", ["a1"], ["c1"]],
  ["s_a_x: [a1]\ns_b_x: [b1]\ns_c: [c1]\ncondition: not 1 of s_*_x", ["c1"], ["a1", "b1"]],
  ["notepad: [a1]\norigin: [b1]\ncondition: [notepad, origin]", ["a1", "b1"], ["c1"]],
];

const audit = (fields) => ({
  EventID: 4688,
  Channel: "security",
  NewProcessName: "C:\\x\\tool.exe",
  ...fields,
});
const subject = { SubjectDomainName: "LAB", SubjectUserName: "ann", TargetUserName: "-" };
const tool = "a: {Image|endswith: tool.exe}\n";
const processAuditCases = [
  [
    "{Image|endswith: tool.exe}",
    [audit({})],
    [audit({ EventID: 4689 }), audit({ Channel: "System" })],
  ],
  [
    "{ParentImage: p, ProcessId: 16, ParentProcessId: 4, IntegrityLevel: High}",
    [
      audit({
        ParentProcessName: "p",
        NewProcessId: "0x10",
        ProcessId: "0x4",
        MandatoryLabel: "S-1-16-12288",
      }),
    ],
    [
      audit({
        ParentProcessName: "p",
        NewProcessId: "0x4",
        ProcessId: "0x10",
        MandatoryLabel: "S-1-16-12288",
      }),
    ],
  ],
  [
    "{User: LAB\\ann}",
    [audit(subject)],
    [audit({ ...subject, TargetDomainName: "LAB", TargetUserName: "bo" })],
  ],
  [`${tool}b: {OriginalFileName: tool.exe}\ncondition: a or b`, [audit({})], []],
  [
    `${tool}b: {OriginalFileName: tool.exe}\ncondition: a and not b`,
    [{ Image: "tool.exe" }],
    [audit({})],
  ],
  [
    `${tool}b: {CommandLine: ok}\ncondition: a and not b`,
    [audit({ CommandLine: "x" })],
    [audit({ CommandLine: "" })],
  ],
  ["{Company: null}", [{}], [audit({})]],
];

const powershell = { Channel: "Microsoft-Windows-PowerShell/Operational", EventID: 4104 };
const sourceCases = [
  [
    "category: registry_event",
    [{ EventID: 12 }, { EventID: 14 }],
    [{ EventID: 1 }, { EventID: 12, Channel: "System" }],
  ],
  ["category: ps_script", [powershell], [{ ...powershell, EventID: 4103 }]],
  ["service: security", [audit({})], [{}]],
  ["category: process_creation, service: sysmon", [{}], [audit({})]],
  ["definition: any channel", [{}, audit({}), powershell], []],
].map(([logsource, hits, misses]) => [
  "{Case|exists: true}",
  hits,
  misses,
  `product: windows, ${logsource}`,
]);

const events = [];
const trials = [...cases, ...processAuditCases, ...sourceCases].map(
  ([detection, hits, misses, logsource]) => {
    const add = (value) =>
      events.push(
        windowsEvent({ Case: "-", ...(typeof value === "object" ? value : { F: value }) }),
      );
    const text = ruleText(detection, logsource);
    return { name: logsource ?? detection, text, hits: hits.map(add), misses: misses.map(add) };
  },
);

const space = workspace();
const log = space.write("log.jsonl", asLines(events));
const table = new QueryProcess(space.path("events.parquet"), {
  limits: { seconds: 60, memoryMiB: 1024 },
});
const ruleOf = (text) => parseRules(text).rules[0];
let together;

beforeAll(async () => {
  await writeEventsTable(readEvents(log), space.path("events.parquet"));
  expect(trials.flatMap(({ text }) => parseRules(text).faults)).toEqual([]);
  together = await matchRules(
    table,
    trials.map(({ text }) => ruleOf(text)),
  );
}, 120_000);
afterAll(() => table.close());

describe("a rule matches as the specification says", () => {
  for (const [index, { name, hits, misses }] of trials.entries()) {
    it(JSON.stringify(name), () => {
      const { eventIds, fault } = together[index];
      expect(fault).toBeNull();
      expect(eventIds.filter((id) => hits.includes(id) || misses.includes(id))).toEqual(hits);
    });
  }
});

it("gives each rule the same matches alone, when calls overlap", async () => {
  const alone = await Promise.all(together.map(({ rule }) => matchRules(table, [rule])));
  expect(alone.flat()).toEqual(together);
});

it("names the line of a bad regular expression, even with no event to try it on", async () => {
  const bad = ruleOf(
    ruleText(
      "a:\n  F|re:\n  - ok\n  - '(a'\n  - fine\ncondition: a",
      "product: windows, service: wmi",
    ),
  );
  const [first, second] = await matchRules(table, [bad, together[0].rule]);
  expect(first).toMatchObject({ eventIds: null, fault: { kind: "invalid", line: 7 } });
  expect(second).toEqual(together[0]);
});

it("stops a slow rule, and the rules that shared its query keep their matches", async () => {
  const noise = Array.from({ length: 1_000_000 }, (_, n) => (Math.sin(n) * 1e6) & 1).join("");
  const path = space.write(
    "long.jsonl",
    asLines(["a", "b", "c", "d"].map((end) => windowsEvent({ F: noise + end }))),
  );
  const patterns = Array.from({ length: 20 }, (_, n) => `'1.{${900 + n}}x'`);
  const rules = ["{F|endswith: a}", `{F|re: [${patterns}]}`, "{F|endswith: b}"].map((text) =>
    ruleOf(ruleText(text)),
  );
  const { matches, faults } = await matchLogs([path], rules, {
    limits: { seconds: 3, memoryMiB: 1024 },
  });
  expect(faults).toMatchObject([
    { kind: "failed", message: expect.stringContaining("after 3 seconds") },
  ]);
  expect(matches.map(({ event }) => event.number)).toEqual([1, 2]);
}, 120_000);

it("matches logs a part at a time, and counts the matches that it has no room to list", async () => {
  const { rule, eventIds } = together.at(-1);
  const options = { eventsPerPart: Math.ceil(events.length / 2), mostListedCharacters: 0 };
  const { matches, counts } = await matchLogs([log], [rule, together.at(-2).rule], options);
  expect(counts.get(rule)).toBe(events.length);
  expect(matches.filter((match) => match.rule === rule).map(({ event }) => event.number)).toEqual(
    eventIds.slice(0, 10),
  );
}, 120_000);
