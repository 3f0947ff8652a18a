/** The `count` documents with the highest scores. Ties keep the order in which `documents` come. */
export function bestFirst(
  documents: readonly number[],
  scores: Float64Array,
  count: number,
): number[] {
  const scoreOf = (document: number): number => scores[document] as number;
  // A native sort of bare numbers finds the lowest score that counts, so that only the winners need a comparator.
  const own = new Float64Array(documents.length);
  for (let i = 0; i < own.length; i++) own[i] = scoreOf(documents[i] as number);
  const lowest = own.sort()[Math.max(0, own.length - count)] ?? 0;
  const better = documents
    .filter((document) => scoreOf(document) > lowest)
    .sort((a, b) => scoreOf(b) - scoreOf(a));
  return better
    .concat(documents.filter((document) => scoreOf(document) === lowest))
    .slice(0, count);
}
