// Each is fitted on labelled cases, and gives a function from a sentence to a list of techniques.

function add(totals, key, amount) {
  totals.set(key, (totals.get(key) ?? 0) + amount);
}

/** The key with the highest total, in a list that is empty if there is none. */
function highest(totals) {
  const ranked = [...totals].sort(([, a], [, b]) => b - a);
  return ranked.slice(0, 1).map(([key]) => key);
}

export function mostCommonTechnique(cases) {
  const counts = new Map();
  for (const { truth } of cases)
    for (const technique of truth.techniques) add(counts, technique, 1);
  const answer = highest(counts);
  return () => answer;
}

/** Picks the technique whose sentences, summed as TF-IDF vectors, point most nearly the way of the given one. */
export function tfIdfClassifier(cases) {
  const wordsOf = (sentence) => new Set(sentence.toLowerCase().match(/[a-z0-9]{2,}/g));
  const sentencesWith = new Map();
  for (const { brief } of cases)
    for (const word of wordsOf(brief.sentence)) add(sentencesWith, word, 1);

  function vectorOf(sentence) {
    const known = [...wordsOf(sentence)].filter((word) => sentencesWith.has(word));
    return unitLength(
      known.map((word) => [word, 1 + Math.log(cases.length / sentencesWith.get(word))]),
    );
  }

  const sums = new Map();
  for (const { brief, truth } of cases) {
    for (const technique of truth.techniques) {
      if (!sums.has(technique)) sums.set(technique, new Map());
      for (const [word, weight] of vectorOf(brief.sentence)) add(sums.get(technique), word, weight);
    }
  }
  const centroids = [...sums].map(([technique, sum]) => [technique, unitLength([...sum])]);

  return (sentence) => {
    const similarity = new Map();
    for (const [word, weight] of vectorOf(sentence)) {
      for (const [technique, centroid] of centroids)
        add(similarity, technique, weight * (centroid.get(word) ?? 0));
    }
    return highest(similarity);
  };
}

function unitLength(entries) {
  const length = Math.sqrt(entries.reduce((total, [, weight]) => total + weight ** 2, 0));
  return new Map(entries.map(([word, weight]) => [word, weight / length]));
}
