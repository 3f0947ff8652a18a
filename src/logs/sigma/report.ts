import { counted, grouped, shorten } from "../../support/text.js";
import { oneLine } from "../records/message.js";
import type { LogMatches } from "./match-logs.js";
import type { RuleFault, SigmaRule } from "./rule.js";

function describeRule({ id, title, level, author, techniques, file }: SigmaRule): object {
  return { rule_id: id, title, level, author, techniques, rule_file: file };
}

/** What `sigma match --json` prints. `skipped` are the faults of the rules that gave no result. */
export function matchesAsJson(
  { events, windowsEvents, matches, counts }: LogMatches,
  skipped: RuleFault[],
): object {
  const matched = [...counts].filter(([, count]) => count > 0);
  return {
    events,
    windows_events: windowsEvents,
    rules_run: counts.size,
    match_count: matchCount(counts),
    matches: matches.map(({ rule, event }) => ({ ...describeRule(rule), file: event.file, event })),
    matched_rules: matched.map(([rule, count]) => ({ ...describeRule(rule), match_count: count })),
    skipped,
  };
}

export function matchCount(counts: LogMatches["counts"]): number {
  return [...counts.values()].reduce((sum, count) => sum + count, 0);
}

/** Each match names its rule's author, as the licence of SigmaHQ's rules asks. */
export function renderMatches(
  { events, matches, counts }: LogMatches,
  skipped: RuleFault[],
): string {
  const blocks = matches.map(({ rule, event }) => {
    const heading = `[${rule.level ?? "no level"}] ${rule.title}, by ${rule.author ?? "an unnamed author"}`;
    const place = [event.timestamp, event.host, `${event.file}, event ${event.number}`]
      .filter(Boolean)
      .join("  ");
    return [heading, place, event.message].map((line) => shorten(oneLine(line), 1000)).join("\n  ");
  });
  const matchedRules = [...counts.values()].filter((count) => count > 0).length;
  const summary = [
    `${counted(matchCount(counts), "match", "matches")} in ${counted(events, "event")},`,
    `from ${grouped(matchedRules)} of ${counted(counts.size, "rule")}.`,
  ];
  if (skipped.length > 0)
    summary.push(`Other rules were skipped, with ${counted(skipped.length, "warning")}.`);
  return [...blocks, summary.join(" ")].join("\n\n");
}
