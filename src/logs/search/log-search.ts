import { bestFirst } from "../../support/search/best-first.js";
import { TextIndex } from "../../support/search/text-index.js";
import { patternsIn } from "../../support/search/words.js";
import type { LogEvent } from "../event.js";
import { parseQuery, type Query, type Term } from "./query.js";

export const eventKeys = [
  "log_id",
  "timestamp",
  "source",
  "host",
  "user",
  "src_ip",
  "dst_ip",
  "message",
] as const;

export const SORT_ORDERS = ["best_match", "oldest_first", "newest_first"] as const;
export type SortOrder = (typeof SORT_ORDERS)[number];

export interface Found {
  /** The first matches in the order asked for. Equally good ones are in time order. */
  events: LogEvent[];
  total: number;
}

type Accepts = (event: LogEvent) => boolean;

/** BM25 over every value of an episode's events. */
export class LogSearch {
  private readonly events: readonly LogEvent[];
  private readonly index: TextIndex<LogEvent>;
  private readonly paths = [...eventKeys, "fields" as const].map((text) => ({
    text,
    below: new Map(),
  }));
  private fieldsByName: Map<string, string[]> | undefined;

  constructor(events: readonly LogEvent[]) {
    this.events = events;
    this.index = new TextIndex(events, (event, add) => readEvent(this.paths, event, add));
  }

  /** The index's fields by every name that a query may use for them, in lower case. */
  private get fields(): Map<string, string[]> {
    if (this.fieldsByName) return this.fieldsByName;
    const fields = new Map<string, string[]>(eventKeys.map((key) => [key, [key]]));
    for (const path of this.index.fields()) {
      if (!path.startsWith("fields.")) continue;
      const steps = path.toLowerCase().split(".");
      for (let first = 0; first < steps.length; first++) {
        const name = steps.slice(first).join(".");
        if ((eventKeys as readonly string[]).includes(name)) continue;
        fields.set(name, [...(fields.get(name) ?? []), path]);
      }
    }
    this.fieldsByName = fields;
    return fields;
  }

  /** A top-level key, or the end of a path in `fields`, such as `arn` for `userIdentity.arn`. */
  hasField(name: string): boolean {
    return this.fields.has(name.toLowerCase());
  }

  parse(query: string): Query {
    return parseQuery(query, (name) => this.hasField(name));
  }

  search(query: Query, accepts: Accepts, count: number, order: SortOrder = "best_match"): Found {
    const scores = new Float64Array(this.events.length);
    const matches = this.matches(query, scores);
    const eventAt = (document: number): LogEvent => this.events[document] as LogEvent;
    const documents: number[] = [];
    for (let document = 0; document < matches.length; document++) {
      if (matches[document] === 1 && accepts(eventAt(document))) documents.push(document);
    }
    if (order === "newest_first") documents.reverse();
    const first =
      order === "best_match" ? bestFirst(documents, scores, count) : documents.slice(0, count);
    return { events: first.map(eventAt), total: documents.length };
  }

  /** What an event has under a field's name: several values, where the field is a list. */
  valuesOf(event: LogEvent, name: string): string[] {
    const paths = this.fields.get(name.toLowerCase()) ?? [];
    const values = new Set<string>();
    readEvent(this.paths, event, (path, text) => {
      if (paths.includes(path)) values.add(text);
    });
    return [...values];
  }

  /** Marks the events that match, and adds to their scores. */
  private matches(query: Query, scores: Float64Array): Uint8Array {
    if (query.kind === "term") return this.holders(query, scores);
    if (query.kind === "not") {
      const unusedScores = new Float64Array(scores.length);
      return this.matches(query.part, unusedScores).map((held) => 1 - held);
    }
    // One part that fails decides an `all`, and one that holds decides an `any`.
    const deciding = query.kind === "all" ? 0 : 1;
    const result = new Uint8Array(this.events.length).fill(1 - deciding);
    for (const part of query.parts) {
      const held = this.matches(part, scores);
      for (let i = 0; i < held.length; i++) if (held[i] === deciding) result[i] = deciding;
    }
    return result;
  }

  /** A term with a field only filters, and adds no score. */
  private holders({ field, text }: Term, scores: Float64Array): Uint8Array {
    const held = new Uint8Array(this.events.length);
    const words = patternsIn(text);
    if (words.length === 0 && !text.includes("*")) return held;
    const paths = field === undefined ? undefined : this.fields.get(field.toLowerCase());
    const hits = this.index.find(words, paths);
    for (let i = 0; i < hits.documents.length; i++) held[hits.documents[i] as number] = 1;
    if (field === undefined) this.index.addScores(hits, scores);
    return held;
  }
}

/** A field's dotted name, joined once however many events have it. */
interface Path {
  text: string;
  below: Map<string, Path>;
}

function pathBelow({ text, below }: Path, key: string): Path {
  let path = below.get(key);
  if (!path) {
    path = { text: `${text}.${key}`, below: new Map() };
    below.set(key, path);
  }
  return path;
}

type AddValue = (field: string, text: string) => void;

function readEvent(
  paths: readonly (Path & { text: keyof LogEvent })[],
  event: LogEvent,
  add: AddValue,
): void {
  for (const path of paths) readValue(path, event[path.text], add);
}

function readValue(path: Path, value: unknown, add: AddValue): void {
  if (value === null || value === undefined) return;
  if (typeof value !== "object") add(path.text, String(value));
  else if (Array.isArray(value)) for (const item of value) readValue(path, item, add);
  else
    for (const key in value)
      readValue(pathBelow(path, key), (value as Record<string, unknown>)[key], add);
}
