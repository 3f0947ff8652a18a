import { compareText, unique } from "../../../support/collections.js";
import { fitLogisticRegression } from "./logistic-regression.js";
import { type Bag, fitTfIdf } from "./tf-idf.js";

export interface Example {
  bag: Bag;
  label: string;
}

/** TF-IDF, and a logistic regression for each label against the rest. */
export function fitTextClassifier(examples: readonly Example[]): (bag: Bag) => string {
  const [first, ...others] = unique(examples.map((example) => example.label)).sort(compareText);
  if (first === undefined) throw new Error("A classifier needs at least one example.");
  const { size, vectorOf } = fitTfIdf(examples.map((example) => example.bag));
  const vectors = examples.map((example) => vectorOf(example.bag));
  const models = (others.length === 1 ? others : [first, ...others]).map((label) => ({
    label,
    logOdds: fitLogisticRegression(
      vectors,
      examples.map((example) => example.label === label),
      size,
    ),
  }));
  return (bag) => {
    const vector = vectorOf(bag);
    // With two labels one model does, and the first label wins below even odds.
    let best = { label: first, score: others.length === 1 ? 0 : Number.NEGATIVE_INFINITY };
    for (const { label, logOdds } of models) {
      const score = logOdds(vector);
      if (score > best.score) best = { label, score };
    }
    return best.label;
  };
}

/** The share of examples labelled rightly by a classifier that saw none of their group. Null with under two groups. */
export function crossValidate(
  examples: readonly (Example & { group: string })[],
  folds = 5,
): number | null {
  const foldOf = new Map(
    unique(examples.map((example) => example.group)).map((group, index) => [group, index % folds]),
  );
  if (foldOf.size < 2) return null;
  let right = 0;
  for (const fold of new Set(foldOf.values())) {
    const classify = fitTextClassifier(
      examples.filter((example) => foldOf.get(example.group) !== fold),
    );
    right += examples.filter(
      ({ group, bag, label }) => foldOf.get(group) === fold && classify(bag) === label,
    ).length;
  }
  return right / examples.length;
}
