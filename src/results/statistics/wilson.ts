const normalQuantile = 1.959963984540054;

/**
 * Wilson's score interval for a share seen in `trials` independent trials, at 95% unless given
 * another quantile.
 */
export function wilson(
  share: number,
  trials: number,
  quantile = normalQuantile,
): [low: number, high: number] {
  const pull = quantile ** 2 / trials;
  const centre = (share + pull / 2) / (1 + pull);
  const margin = Math.sqrt(pull * share * (1 - share) + pull ** 2 / 4) / (1 + pull);
  return [share <= 0 ? 0 : centre - margin, share >= 1 ? 1 : centre + margin];
}
