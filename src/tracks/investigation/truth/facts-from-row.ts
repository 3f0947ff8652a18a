import type { LogEvent } from "../../../logs/event.js";
import { unique } from "../../../support/collections.js";
import { isObject, type Json, type JsonObject } from "../../../support/json.js";
import {
  asText,
  faultAt,
  firstKey,
  type Loose,
  nested,
  type RowContext,
} from "../episodes/rows/loose.js";
import type { Fact } from "./answer-key.js";

const idKeys = ["evidence_id", "log_id", "id"];
const textKeys = ["message", "description", "event", "text", "summary"];
/** A shorter text could be part of an event by chance. */
const shortestExcerpt = 20;

export interface RowFacts {
  facts: Fact[] | null;
  timeline: string[] | null;
  /** Whether every fact of the row was found among its events. */
  allFound: boolean;
}

/** Ties a row's gold evidence to its events: by `log_ids`, else by id, else by message. It never guesses. */
export function factsFromRow(
  row: JsonObject,
  events: readonly LogEvent[],
  context: RowContext,
): RowFacts {
  const written = listAt(row, "gold_evidence", context);
  if (!written) return { facts: null, timeline: null, allFound: true };
  const known = new Set(events.map((event) => event.log_id));
  const used = new Set<string>();
  const facts: Fact[] = [];
  let allFound = true;

  written.forEach((item, i) => {
    const key = `gold_evidence.${i}`;
    const [id, message] = [textIn(item, idKeys), textIn(item, textKeys) ?? ""];
    const listed = listedIds(item, known, key, context);
    if (!listed && id === undefined && message === "")
      throw faultAt(context, key, "give log_ids, or a message");
    const named = [textIn(item, ["log_id"]), id].find(
      (name) => name !== undefined && known.has(name),
    );
    const found = listed ?? (named === undefined ? idsByMessage(message, events) : [named]);
    if (found.length === 0) allFound = false;
    // No event proves two facts, unless the row itself says so.
    const log_ids = listed ?? found.filter((logId) => !used.has(logId));
    for (const logId of log_ids) used.add(logId);
    const evidence_id = (isObject(item) ? id : named) ?? `fact-${i + 1}`;
    if (log_ids.length === 0) return;
    if (facts.some((fact) => fact.evidence_id === evidence_id)) {
      throw faultAt(context, `${key}.evidence_id`, `an earlier fact is "${evidence_id}" too`);
    }
    facts.push({ evidence_id, log_ids, message });
  });

  if (!allFound)
    context.warn("Some gold_evidence matches no event by id or by message, and is left out.");
  if (facts.length === 0 && !allFound) return { facts: null, timeline: null, allFound };
  const isOurs =
    row.format_version !== undefined && written.every((item) => isObject(item) && item.log_ids);
  return { facts, timeline: timelineOf(row, facts, isOurs, context), allFound };
}

export function checkLogIds(
  ids: readonly Json[],
  known: ReadonlySet<string>,
  key: string,
  context: RowContext,
): void {
  const unknown = ids.find((id) => typeof id !== "string" || !known.has(id));
  if (unknown !== undefined)
    throw faultAt(context, key, `log_corpus has no event ${JSON.stringify(unknown)}`);
}

function listedIds(
  item: Json,
  known: ReadonlySet<string>,
  key: string,
  context: RowContext,
): string[] | undefined {
  if (!isObject(item) || item.log_ids === undefined || item.log_ids === null) return undefined;
  if (!Array.isArray(item.log_ids) || item.log_ids.length === 0) {
    throw faultAt(context, `${key}.log_ids`, "give a list of one or more log ids");
  }
  const ids = item.log_ids.map(asText) as string[];
  checkLogIds(ids, known, `${key}.log_ids`, context);
  return ids;
}

function idsByMessage(message: string, events: readonly LogEvent[]): string[] {
  const wanted = plain(message);
  if (wanted === "") return [];
  const holders = events.filter((event) => plain(event.message).includes(wanted));
  const equal = holders.filter((event) => plain(event.message) === wanted);
  return (equal.length > 0 || wanted.length < shortestExcerpt ? equal : holders).map(
    (event) => event.log_id,
  );
}

function timelineOf(
  row: JsonObject,
  facts: Fact[],
  isOurs: boolean,
  context: RowContext,
): string[] | null {
  const written = listAt(row, "gold_timeline", context);
  if (!written) return null;
  const steps = written.map((step, i) => {
    const id = textIn(step, idKeys) ?? textIn(isObject(step) ? (step.log_ids ?? null) : step, []);
    const text = plain(textIn(step, textKeys) ?? "");
    const fact =
      facts.find(({ evidence_id }) => evidence_id === id) ??
      facts.find(
        ({ log_ids, message }) =>
          (id && log_ids.includes(id)) || (text !== "" && plain(message) === text),
      );
    if (!fact && isOurs)
      throw faultAt(context, `gold_timeline.${i}`, "gold_evidence has no such fact");
    return fact?.evidence_id;
  });
  const order = unique(steps.filter((step) => step !== undefined));
  if (!steps.includes(undefined)) return order;
  context.warn("Some steps of gold_timeline match no gold_evidence, and are left out.");
  return order.length < 2 ? null : order;
}

function listAt(row: JsonObject, key: string, context: RowContext): Json[] | undefined {
  const value = nested(row[key], key, context);
  if (value !== undefined && !Array.isArray(value)) throw faultAt(context, key, "give a list");
  return value;
}

/** A list stands for its first item. */
function textIn(item: Loose, keys: string[]): string | undefined {
  const value = asText(firstKey(Array.isArray(item) ? item[0] : item, keys));
  return typeof value === "string" ? value : undefined;
}

function plain(text: string): string {
  return text.toLowerCase().replace(/\s+/g, " ").trim();
}
