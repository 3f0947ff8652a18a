import { groupBy } from "../../../../support/collections.js";
import { sum } from "../../../../support/numbers.js";
import { type Confusion, mcc } from "../../grading/confusion.js";

/** Weights of malicious and benign flows, or units. */
interface Mass {
  positive: number;
  negative: number;
}

/** A unit as a probe sees it: its labelled flows by the value of one feature. */
export interface Example extends Mass {
  fold: number;
  parts: (Mass & { value: string })[];
}

type Scored = Mass & { score: number };
type Table = ReadonlyMap<string, number>;

/** What is scored: units, each as suspect as its worst flow, or flows. */
export type Level = "units" | "flows";

/** The MCC of a table from a feature's values to labels, each fold scored by a table fitted on the others. */
export function crossValidate(examples: readonly Example[]): Record<Level, number | null> {
  const none = (): Confusion => ({ tp: 0, fp: 0, tn: 0, fn: 0 });
  const counts = { units: none(), flows: none() };
  for (const [fold, held] of groupBy(examples, (example) => example.fold)) {
    const training = examples.filter((example) => example.fold !== fold);
    const table = fitTable(training);
    for (const level of ["units", "flows"] as const) {
      const threshold = bestThreshold(scoresOf(training, table, level));
      for (const { score, positive, negative } of scoresOf(held, table, level)) {
        counts[level][score > threshold ? "tp" : "fn"] += positive;
        counts[level][score > threshold ? "fp" : "tn"] += negative;
      }
    }
  }
  return { units: mcc(counts.units), flows: mcc(counts.flows) };
}

/** The values that a table fitted on everything flags, those with the most malicious flows first. */
export function flaggedValues(examples: readonly Example[]): string[] {
  const table = fitTable(examples);
  const threshold = bestThreshold(scoresOf(examples, table, "units"));
  const flagged = [...massByValue(examples)].filter(([value]) => (table.get(value) ?? 0) > threshold);
  return flagged.sort(([, a], [, b]) => b.positive - a.positive).map(([value]) => value);
}

function massByValue(examples: readonly Example[]): Map<string, Mass> {
  const masses = new Map<string, Mass>();
  for (const { parts } of examples) {
    for (const { value, positive, negative } of parts) addMass(masses, value, positive, negative);
  }
  return masses;
}

function addMass<Key>(masses: Map<Key, Mass>, key: Key, positive: number, negative: number): void {
  const mass = masses.get(key) ?? { positive: 0, negative: 0 };
  mass.positive += positive;
  mass.negative += negative;
  masses.set(key, mass);
}

/** Each value's malicious share. A value that was never seen has none. */
function fitTable(examples: readonly Example[]): Table {
  return new Map([...massByValue(examples)].map(([value, m]) => [value, m.positive / (m.positive + m.negative)]));
}

function scoresOf(examples: readonly Example[], table: Table, level: Level): Scored[] {
  const masses = new Map<number, Mass>();
  for (const example of examples) {
    let worst = 0;
    for (const { value, positive, negative } of example.parts) {
      const score = table.get(value) ?? 0;
      worst = Math.max(worst, score);
      if (level === "flows") addMass(masses, score, positive, negative);
    }
    if (level === "units") addMass(masses, worst, example.positive, example.negative);
  }
  return [...masses].map(([score, mass]) => ({ score, ...mass }));
}

/** Midway between the two neighbouring scores at which a cut gives the best MCC. */
function bestThreshold(scored: Scored[]): number {
  const ascending = scored.toSorted((a, b) => a.score - b.score);
  const [positives, negatives] = [sum(scored.map((one) => one.positive)), sum(scored.map((one) => one.negative))];
  let best = { merit: 0, threshold: 0.5 };
  let [fn, tn] = [0, 0];
  for (const [index, { score, positive, negative }] of ascending.slice(0, -1).entries()) {
    fn += positive;
    tn += negative;
    const merit = mcc({ tp: Math.max(0, positives - fn), fp: Math.max(0, negatives - tn), tn, fn }) ?? 0;
    if (merit > best.merit) best = { merit, threshold: (score + (ascending[index + 1]?.score ?? 1)) / 2 };
  }
  return best.threshold;
}
