import { join } from "node:path";
import { UserError } from "../../support/errors.js";
import { withScratch } from "../../support/scratch.js";
import { type ReadOptions, readEvents } from "../read-events.js";
import type { SourceEvent } from "../source-event.js";
import { writeEventsTable } from "../table/events-table.js";
import { type QueryLimits, QueryProcess } from "../table/query-process.js";
import { matchRules, type RuleResult } from "./match-rules.js";
import type { RuleFault, SigmaRule } from "./rule.js";

export interface MatchOptions extends ReadOptions {
  limits?: QueryLimits;
  /** Logs are matched a part at a time, so that they may be of any size. */
  eventsPerPart?: number;
  /** Once the listed matches hold this much text, the rest are only counted, but for each rule's first ten. */
  mostListedCharacters?: number;
}

export interface LogMatches {
  events: number;
  windowsEvents: number;
  /** In the order of the events, and then of the rules. */
  matches: { rule: SigmaRule; event: SourceEvent }[];
  /** Of each rule that ran to the end, whether its matches are all listed or not. */
  counts: Map<SigmaRule, number>;
  faults: RuleFault[];
}

const mostCharactersPerPart = 150_000_000;
const alwaysListed = 10;

/** Runs rules over log files, folders or archives. */
export async function matchLogs(
  paths: string[],
  rules: SigmaRule[],
  options: MatchOptions = {},
): Promise<LogMatches> {
  const { eventsPerPart = 200_000, mostListedCharacters = 200_000_000 } = options;
  const counts = new Map(rules.map((rule) => [rule, 0]));
  const result: LogMatches = { events: 0, windowsEvents: 0, matches: [], counts, faults: [] };
  let listedCharacters = 0;

  async function matchPart(events: SourceEvent[]): Promise<void> {
    const listed: { rule: SigmaRule; eventId: number }[] = [];
    for (const { rule, eventIds, fault } of await matchEvents(
      events,
      [...counts.keys()],
      options,
    )) {
      if (fault) {
        result.faults.push(fault);
        counts.delete(rule);
        continue;
      }
      const earlier = counts.get(rule) ?? 0;
      counts.set(rule, earlier + eventIds.length);
      for (const [index, eventId] of eventIds.entries()) {
        if (listedCharacters > mostListedCharacters && earlier + index >= alwaysListed) break;
        listedCharacters += lengthOf(events[eventId - 1] as SourceEvent);
        listed.push({ rule, eventId });
      }
    }
    for (const { rule, eventId } of listed.sort((a, b) => a.eventId - b.eventId)) {
      result.matches.push({ rule, event: events[eventId - 1] as SourceEvent });
    }
  }

  let part: SourceEvent[] = [];
  let partCharacters = 0;
  for (const path of paths) {
    for await (const event of readEvents(path, options)) {
      result.events++;
      if (event.event_code === null) continue;
      result.windowsEvents++;
      if (part.length >= eventsPerPart || partCharacters > mostCharactersPerPart) {
        await matchPart(part);
        part = [];
        partCharacters = 0;
      }
      part.push(event);
      partCharacters += lengthOf(event);
    }
  }
  if (result.events === 0) throw new UserError(`No events are in ${paths.join(", ")}.`);
  await matchPart(part);
  return { ...result, matches: result.matches.filter(({ rule }) => counts.has(rule)) };
}

/** Runs rules over events in memory. An `event_id` is an event's place among them, counted from 1. */
export function matchEvents(
  events: SourceEvent[],
  rules: readonly SigmaRule[],
  options: Pick<MatchOptions, "limits" | "signal"> = {},
): Promise<RuleResult[]> {
  return withScratch(async (scratch) => {
    const path = join(scratch, "events.parquet");
    await writeEventsTable(events, path);
    const table = new QueryProcess(path, options);
    return matchRules(table, rules, options).finally(() => table.close());
  });
}

/** The faults that only running finds: those of regular expressions. */
export async function checkRules(rules: readonly SigmaRule[]): Promise<RuleFault[]> {
  return (await matchEvents([], rules)).flatMap(({ fault }) => fault ?? []);
}

/** About that of the event as indented JSON. */
function lengthOf({ fields, message }: SourceEvent): number {
  let length = message.length + 500;
  for (const name in fields) {
    const value = fields[name];
    length +=
      name.length + 20 + (typeof value === "string" ? value : JSON.stringify(value ?? null)).length;
  }
  return length;
}
