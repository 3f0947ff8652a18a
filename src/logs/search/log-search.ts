import { bestFirst } from "../../support/search/best-first.js";
import { TextIndex } from "../../support/search/text-index.js";
import { patternsIn } from "../../support/search/words.js";
import type { LogEvent } from "../event.js";
import { type Clause, parseQuery, type Term } from "./query.js";

export const eventKeys = ["log_id", "timestamp", "source", "host", "user", "src_ip", "dst_ip", "message"] as const;

export interface Found {
  /** The best matches, best first; equal ones are in time order. */
  events: LogEvent[];
  total: number;
}

/** BM25 over every value of an episode's events. */
export class LogSearch {
  private readonly events: readonly LogEvent[];
  private readonly index: TextIndex<LogEvent>;
  private fieldsByName: Map<string, string[]> | undefined;

  constructor(events: readonly LogEvent[]) {
    this.events = events;
    const paths = [...eventKeys, "fields" as const].map((text) => ({ text, below: new Map() }));
    this.index = new TextIndex(events, (event, add) => {
      for (const path of paths) readValue(path, event[path.text], add);
    });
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

  parse(query: string): Clause[] {
    return parseQuery(query, (name) => this.hasField(name));
  }

  search(clauses: readonly Clause[], accepts: (event: LogEvent) => boolean, count: number): Found {
    const scores = new Float64Array(this.events.length);
    const optional = clauses.filter(({ need }) => need === "optional").flatMap(({ terms }) => terms);
    const tests = clauses.filter(({ need }) => need !== "optional");
    if (optional.length > 0) tests.push({ terms: optional, need: "required" });

    const failed = new Uint8Array(this.events.length);
    for (const { terms, need } of tests) {
      const held = this.holders(terms, scores);
      const unwanted = need === "excluded" ? 1 : 0;
      for (let document = 0; document < held.length; document++) if (held[document] === unwanted) failed[document] = 1;
    }
    const eventAt = (document: number): LogEvent => this.events[document] as LogEvent;
    const documents: number[] = [];
    for (let document = 0; document < failed.length; document++) {
      if (failed[document] === 0 && accepts(eventAt(document))) documents.push(document);
    }
    return { events: bestFirst(documents, scores, count).map(eventAt), total: documents.length };
  }

  /** Marks the events that hold any of the terms. A term with a field only filters, and adds no score. */
  private holders(terms: readonly Term[], scores: Float64Array): Uint8Array {
    const held = new Uint8Array(this.events.length);
    for (const { field, text } of terms) {
      const words = patternsIn(text);
      if (words.length === 0 && !text.includes("*")) continue;
      const hits = this.index.find(words, field === undefined ? undefined : this.fields.get(field.toLowerCase()));
      for (let i = 0; i < hits.documents.length; i++) held[hits.documents[i] as number] = 1;
      if (field === undefined) this.index.addScores(hits, scores);
    }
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

function readValue(path: Path, value: unknown, add: (field: string, text: string) => void): void {
  if (value === null || value === undefined) return;
  if (typeof value !== "object") add(path.text, String(value));
  else if (Array.isArray(value)) for (const item of value) readValue(path, item, add);
  else for (const key in value) readValue(pathBelow(path, key), (value as Record<string, unknown>)[key], add);
}
