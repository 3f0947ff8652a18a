import { expect, it } from "vitest";
import { isParticular, isQuoteOf } from "./quotes.js";

const logon = (log_id, user) => ({
  ...{
    log_id,
    user,
    source: "windows",
    host: `${log_id}-pc`,
    timestamp: "2025-03-04T09:30:15.000Z",
  },
  message: `Windows 4624 Logon at 09:30:15: TargetUserName=${user} LogonType=3`,
  fields: { EventID: 4624, TargetUserName: user, LogonType: 3 },
});
const event = logon("e0", "ann");
const judged = (quote, others, story = []) => {
  const view = { episode: { log_corpus: [event, ...others] } };
  return [isQuoteOf(event, quote), isParticular(event, quote, view, new Set(["e0", ...story]))];
};
const logons = (user) => ["e1", "e2", "e3"].map((id) => logon(id, user));

it.each([
  '"timestamp":',
  "TargetUserName=",
  '"host":"e0-pc"',
  "09:30:15",
  "2025-03-04T09",
  "Windows 4624",
  "an",
])("finds %s true but vague, even in a log of one event", (quote) =>
  expect(judged(quote, [])).toEqual([true, false]),
);

it("finds a value particular unless many unrelated events have it", () => {
  expect(judged("ann", logons("bob"))).toEqual([true, true]);
  expect(judged("LogonType=3", logons("bob"))).toEqual([true, false]);
  expect(judged("ann", logons("ann"))).toEqual([true, false]);
  expect(judged("ann", logons("ann"), ["e1", "e2"])).toEqual([true, true]);
  expect(judged(event.message, logons("ann"))).toEqual([true, true]);
});
