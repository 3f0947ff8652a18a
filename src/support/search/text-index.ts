import { sum } from "../numbers.js";
import { IntList, Lexicon } from "./lexicon.js";
import { fitsWildcards } from "./words.js";

/** Hands over each named piece of one document's text. */
export type Reader<Document> = (
  document: Document,
  add: (field: string, text: string) => void,
) => void;

/** Where a phrase occurs: ascending document numbers, and how often in each. */
export interface Hits {
  documents: Int32Array;
  counts: Int32Array;
}

/** Ends each piece of text, so that no phrase runs from one field into the next. */
const boundary = 0;
const saturation = 1.2;
const lengthWeight = 0.75;

/**
 * A positional index. An address or a path is a phrase of its parts, so that it is found whole or by any run of them,
 * and 10.0.0.5 never finds 10.0.0.50.
 */
export class TextIndex<Document> {
  readonly size: number;
  private readonly lexicon = new Lexicon();
  private readonly fieldIds = new Map<string, number>();
  /** All documents' words in a row, and for each its field. */
  private readonly stream: Int32Array;
  private readonly fieldAt: Int32Array;
  /** The places of word `w` in the stream are `places[firstPlace[w] .. firstPlace[w + 1]]`. */
  private readonly firstPlace: Int32Array;
  private readonly places: Int32Array;
  /** The document of each of `places`, kept in their order so that a common word is read in one sweep. */
  private readonly documentOf: Int32Array;
  private readonly lengthPenalty: Float64Array;

  constructor(documents: readonly Document[], read: Reader<Document>) {
    this.size = documents.length;
    const [stream, fields] = [new IntList(), new IntList()];
    const lengths = new Float64Array(this.size);
    documents.forEach((source, document) => {
      const before = stream.length;
      const texts: string[] = [];
      read(source, (field, text) => {
        fields.push(idOf(this.fieldIds, field));
        texts.push(text);
      });
      this.lexicon.read(texts, stream);
      lengths[document] = stream.length - before;
    });
    const total = stream.length;
    this.lengthPenalty = lengths.map(
      (length) => saturation * (1 - lengthWeight + (lengthWeight * length * this.size) / total),
    );

    this.stream = stream.values.slice(0, total);
    this.fieldAt = new Int32Array(total);
    for (let place = 0, piece = 0; place < total; place++) {
      this.fieldAt[place] = fields.values[piece] as number;
      if (this.stream[place] === boundary) piece++;
    }
    [this.firstPlace, this.places, this.documentOf] = placesByWord(
      this.stream,
      this.lexicon.size + 1,
      lengths,
    );
  }

  fields(): string[] {
    return [...this.fieldIds.keys()];
  }

  /** Finds words that stand next to each other, in any field or in the named ones. No words at all match any text. */
  find(words: readonly string[], fields?: readonly string[]): Hits {
    const allowed = new Uint8Array(this.fieldIds.size + 1);
    for (const field of fields ?? []) allowed[this.fieldIds.get(field) ?? 0] = 1;
    const slots = (words.length > 0 ? words : ["*"]).map((part) => this.idsLike(part));
    const sizes = slots.map((ids) => sum(ids.map((id) => this.endOf(id) - this.endOf(id - 1))));
    const rarest = sizes.indexOf(Math.min(...sizes));
    const fits = slots.map(isOneOf);
    const isAnyPlace = slots.length === 1 && !fields;

    const counts = new Int32Array(this.size);
    for (const id of slots[rarest] ?? []) {
      for (let i = this.endOf(id - 1), end = this.endOf(id); i < end; i++) {
        if (!isAnyPlace) {
          const place = this.places[i] as number;
          if (fields && !allowed[this.fieldAt[place] as number]) continue;
          let matched = 0;
          while (matched < fits.length && fits[matched]?.(this.stream[place - rarest + matched]))
            matched++;
          if (matched < fits.length) continue;
        }
        (counts[this.documentOf[i] as number] as number)++;
      }
    }
    return hitsIn(counts);
  }

  /** Adds a phrase's BM25 score to each document that holds it. */
  addScores({ documents, counts }: Hits, scores: Float64Array): void {
    const rarity = Math.log(1 + (this.size - documents.length + 0.5) / (documents.length + 0.5));
    for (let i = 0; i < documents.length; i++) {
      const document = documents[i] as number;
      const count = counts[i] as number;
      const penalty = this.lengthPenalty[document] as number;
      (scores[document] as number) += (rarity * count * (saturation + 1)) / (count + penalty);
    }
  }

  private endOf(id: number): number {
    return this.firstPlace[id + 1] as number;
  }

  private idsLike(pattern: string): number[] {
    if (!pattern.includes("*")) return [this.lexicon.idOf(pattern)].filter((id) => id !== 0);
    const parts = pattern.split("*");
    const ids: number[] = [];
    this.lexicon.words.forEach((known, index) => {
      if (fitsWildcards(known, parts)) ids.push(index + 1);
    });
    return ids;
  }
}

function isOneOf(ids: readonly number[]): (id: number | undefined) => boolean {
  const [only] = ids;
  if (ids.length === 1) return (id) => id === only;
  const set = new Set<number | undefined>(ids);
  return (id) => set.has(id);
}

/** Packs the counts that aren't zero, in place. */
function hitsIn(counts: Int32Array): Hits {
  const documents = new Int32Array(counts.length);
  let found = 0;
  for (let document = 0; document < counts.length; document++) {
    if (counts[document] === 0) continue;
    documents[found] = document;
    counts[found++] = counts[document] as number;
  }
  return { documents: documents.subarray(0, found), counts: counts.subarray(0, found) };
}

/** Ids count from 1. */
function idOf(ids: Map<string, number>, name: string): number {
  let id = ids.get(name);
  if (id === undefined) {
    id = ids.size + 1;
    ids.set(name, id);
  }
  return id;
}

/** A counting sort of the stream's places. */
function placesByWord(
  stream: Int32Array,
  wordCount: number,
  lengths: Float64Array,
): [first: Int32Array, places: Int32Array, documents: Int32Array] {
  const first = new Int32Array(wordCount + 1);
  for (let place = 0; place < stream.length; place++)
    (first[(stream[place] as number) + 1] as number)++;
  for (let id = 1; id <= wordCount; id++) (first[id] as number) += first[id - 1] as number;
  const next = first.slice();
  const [places, documents] = [new Int32Array(stream.length), new Int32Array(stream.length)];
  for (let document = 0, place = 0; document < lengths.length; document++) {
    for (const end = place + (lengths[document] as number); place < end; place++) {
      const at = (next[stream[place] as number] as number)++;
      places[at] = place;
      documents[at] = document;
    }
  }
  return [first, places, documents];
}
