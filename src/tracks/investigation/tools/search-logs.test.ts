import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { smallEpisode, toolsOn } from "../../../../test/support/small-episode.js";
import { recordsOf } from "../../../engine/table.js";
import { shownLogIds } from "./event-table.js";

const call = toolsOn(smallEpisode());
const found = (args) => shownLogIds(call("search_logs", args)).sort().join(" ");
const searchIn = (messages) => {
  const own = toolsOn(smallEpisode(messages.map((message) => ({ message }))));
  return (args) => shownLogIds(own("search_logs", args));
};

it.each([
  ["minidump createaccesskey", "e1 e6"],
  ["10.0.0.5", "e2 e3"],
  ["10.0.0.50", "e3"],
  ["src_ip:10.0.0.5", "e2"],
  ["dst_ip:203.0.113", "e2"],
  ["host:ws-1", "e1 e2"],
  ["c:\\windows\\system32\\RUNDLL32.EXE", "e1"],
  ['"C:\\Windows\\" comsvcs', "e1"],
  ["rundll32", "e1"],
  ["deploy", "e6"],
  ["übersicht", "e6"],
  ["failed logon", "e4 e5"],
  ['"logon failed"', "e4"],
  ['"logon failed', "e4"],
  ['"ann process"', ""],
  ["EventID:4625", "e4"],
  ["eventid:(1 OR 4770)", "e1 e5"],
  ["fields.Hashes.SHA1:abc123", "e1"],
  ["arn:svc_deploy", "e6"],
  ["userIdentity.arn:arn:aws:iam::1:user/svc_deploy", "e6"],
  ["user:ann logon", "e5"],
  ["user:*", "e1 e4 e5 e6"],
  ["connection AND 445", "e3"],
  ["connection NOT 445", "e2"],
  ["user:ann -source:windows", "e1"],
  ["-comsvcs", "e1"],
  ["NOT (zeek OR windows)", "e6"],
  ["source:zeek OR source:cloudtrail", "e2 e3 e6"],
  ["*access*", "e6"],
  ["10.0.*.50", "e3"],
  ["*", "e1 e2 e3 e4 e5 e6"],
  ["nothing", ""],
  ["(host:dc-1 AND comsvcs) OR connection", "e2 e3"],
  ["(host:ws-1 AND comsvcs) OR createaccesskey", "e1 e6"],
  ["host:ws-1 AND comsvcs OR createaccesskey", "e1 e6"],
  ["(comsvcs OR connection) (445 OR createaccesskey)", "e3"],
  ["source:zeek 445 OR comsvcs", "e3"],
  ["NOT (user:* AND NOT (source:windows OR (deploy)))", "e2 e3 e4 e5 e6"],
  ["comsvcs OR NOT user:*", "e1 e2 e3"],
  ["-(zeek || windows)", "e6"],
  ["source:(zeek cloudtrail)", "e2 e3 e6"],
  ["((comsvcs OR", "e1"],
  ["log_id:e1 OR createaccesskey", "e1 e6"],
  ["log_id:e1, e2", "e1 e2"],
])("%s finds %s", (query, ids) => {
  expect(found({ query })).toBe(ids);
});

it.each([
  [{ source: "Zeek" }, "e2 e3"],
  [{ host: "dc-1" }, "e4 e5"],
  [{ host: "10.0.0.5" }, "e1 e2"],
  [{ user: "bob@corp.example" }, "e4"],
  [{ from: "2025-03-04T09:02:00Z", to: "2025-03-04 09:03:00" }, "e2 e3"],
  [{ from: "2025-03-04T10:06+01:00", to: "2025-03-04" }, "e6"],
  [{ host: "", from: "", source: "sysmon" }, "e1"],
])("filters by %j", (filter, ids) => {
  expect(found({ query: "", ...filter })).toBe(ids);
});

it("says what is wrong with a question", () => {
  expect(() => found({ query: "", from: "yesterday" })).toThrow("from must be an ISO 8601 time");
  expect(() => found({ query: "", to: "2025-02-30" })).toThrow("to must be");
  expect(() => found({ query: "timestamp:>2025" })).toThrow("use from and to");
  expect(call("search_logs", { query: "process_name:x" }).note).toContain(
    'No event has a field "process_name"',
  );
  expect(call("search_logs", { query: "x", source: "edr" }).note).toContain(
    "cloudtrail, sysmon, windows, zeek",
  );
});

it("gives a nested query the events that its logic selects", () => {
  const messages = ["-", "a", "b", "c", "a b", "a c", "b c", "a b c"];
  const search = searchIn(messages);
  const join = (operator, holds) => (parts) => ({
    text: `(${parts.map(({ text }) => text).join(` ${operator} `)})`,
    test: (message) => parts[holds](({ test }) => test(message)),
  });
  const { query } = fc.letrec((tie) => ({
    parts: fc.array(tie("query"), { minLength: 1, maxLength: 3 }),
    query: fc.oneof(
      { maxDepth: 3 },
      fc
        .constantFrom("a", "b", "c")
        .map((text) => ({ text, test: (message) => message.includes(text) })),
      tie("query").map(({ text, test }) => ({
        text: `NOT ${text}`,
        test: (message) => !test(message),
      })),
      tie("parts").map(join("AND", "every")),
      tie("parts").map(join("OR", "some")),
    ),
  }));
  const property = fc.property(query, ({ text, test }) => {
    expect(search({ query: text }).sort()).toEqual(
      messages.flatMap((one, i) => (test(one) ? `e${i + 1}` : [])),
    );
  });
  fc.assert(property, { seed: 3 });
});

it("counts the matches by a field, and shows no event in doing so", () => {
  const counts = call("search_logs", { query: "NOT deploy", count_by: "Source" });
  expect(counts.rows.map((row) => row.slice(0, 2).join())).toEqual([
    "zeek,2",
    "windows,2",
    "sysmon,1",
  ]);
  expect([counts.total, counts.events]).toEqual([3, 5]);
  const { timestamp } = smallEpisode().log_corpus[3];
  expect(call("search_logs", { query: "EventID:4625", count_by: "eventid" }).rows).toEqual([
    ["4625", 1, timestamp, timestamp],
  ]);
  expect(
    call("search_logs", { query: "source:zeek", count_by: "user" }).rows[0].slice(0, 2),
  ).toEqual([null, 2]);
  expect(shownLogIds(call("search_logs", { query: "*", count_by: "log_id" }))).toEqual([]);
  expect(() => call("search_logs", { query: "*", count_by: "colour" })).toThrow(
    'No event has a field "colour"',
  );
});

describe("order", () => {
  it("sorts by time in either direction, across pages", () => {
    const search = searchIn(["word a b c d", "word word", "word a"]);
    expect(search({ query: "word", sort: "oldest_first" })).toEqual(["e1", "e2", "e3"]);
    expect(search({ query: "word", sort: "newest_first", offset: 1 })).toEqual(["e2", "e1"]);
  });

  it("puts rare words, repeated words and short events first, and ties in time order", () => {
    expect(searchIn(["common a", "common b", "rare c"])({ query: "common rare" })).toEqual([
      "e3",
      "e1",
      "e2",
    ]);
    expect(searchIn(["word a b c d", "word a", "word word"])({ query: "word" })).toEqual([
      "e3",
      "e2",
      "e1",
    ]);
  });

  it("gives each match of a phrase once, page after page", () => {
    const text = (maxLength) =>
      fc.array(fc.constantFrom("a", "b", "c"), { minLength: 1, maxLength });
    const property = fc.property(
      fc.array(text(6), { minLength: 1 }),
      text(3),
      (messages, phrase) => {
        const search = searchIn(messages.map((words) => words.join(".")));
        const query = `"${phrase.join(" ")}"`;
        const all = search({ query });
        const holders = messages.flatMap((words, i) =>
          words.join("").includes(phrase.join("")) ? `e${i + 1}` : [],
        );
        expect(all.toSorted()).toEqual(holders.sort());
        expect([0, 3, 6, 9, 12].flatMap((offset) => search({ query, offset, limit: 3 }))).toEqual(
          all,
        );
      },
    );
    fc.assert(property, { seed: 2 });
  });
});

describe("log_id", () => {
  it("gives the full record", () => {
    expect(recordsOf(call("search_logs", { query: "log_id:e6" }))).toEqual([
      smallEpisode().log_corpus[5],
    ]);
  });

  it("keeps unknown ids out of the table", () => {
    const result = call("search_logs", { query: "log_id:e1 OR log_id:e99 OR log_id:e2" });
    expect([shownLogIds(result), result.unknown_ids]).toEqual([["e1", "e2"], ["e99"]]);
  });

  it("cuts a huge record's long parts and keeps its short ones", () => {
    const fields = { script: "x".repeat(1e5), list: Array(1e4).fill("item"), last: "kept" };
    const result = toolsOn(smallEpisode([{ message: "m", fields }]))("search_logs", {
      query: "log_id:e1",
    });
    expect(JSON.stringify(result).length).toBeLessThan(9000);
    expect(recordsOf(result)[0].fields.last).toBe("kept");
  });
});
