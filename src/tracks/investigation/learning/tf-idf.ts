import { countBy } from "../../../support/collections.js";

export interface SparseVector {
  indices: number[];
  values: number[];
}

/** A document as how often each word occurs. */
export type Bag = ReadonlyMap<string, number>;

export interface TfIdf {
  size: number;
  /** Of unit length. Words that weren't fitted are left out. */
  vectorOf(bag: Bag): SparseVector;
}

export function bagOf(text: string): Bag {
  return countBy(text.toLowerCase().match(/[a-z0-9_]+/g) ?? [], (word) => word);
}

/** Keeps the words of at least `fewestDocuments` documents, which drops one-off ids. */
export function fitTfIdf(bags: readonly Bag[], fewestDocuments = 3): TfIdf {
  const words = new Map<string, { index: number; idf: number }>();
  for (const [word, documents] of countBy(
    bags.flatMap((bag) => [...bag.keys()]),
    (word) => word,
  )) {
    if (documents < fewestDocuments) continue;
    words.set(word, { index: words.size, idf: 1 + Math.log((1 + bags.length) / (1 + documents)) });
  }
  return {
    size: words.size,
    vectorOf(bag) {
      const indices: number[] = [];
      const weights: number[] = [];
      for (const [word, count] of bag) {
        const known = words.get(word);
        if (!known) continue;
        indices.push(known.index);
        weights.push((1 + Math.log(count)) * known.idf);
      }
      const length = Math.sqrt(weights.reduce((sum, weight) => sum + weight * weight, 0));
      return { indices, values: weights.map((weight) => weight / length) };
    },
  };
}
