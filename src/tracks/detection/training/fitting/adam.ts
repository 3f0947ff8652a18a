const [firstDecay, secondDecay] = [0.9, 0.99];
const weightDecay = 0.05;
const largestNorm = 1;

/** AdamW with clipped gradients. The function that it gives changes `weights` in place. */
export function adam(weights: Float32Array): (gradient: Float32Array, rate: number) => void {
  const [means, squares] = [new Float32Array(weights.length), new Float32Array(weights.length)];
  let steps = 0;
  return (gradient, rate) => {
    steps++;
    const norm = Math.sqrt(gradient.reduce((total, slope) => total + slope * slope, 0));
    const clip = Math.min(1, largestNorm / (norm + 1e-12));
    const meanScale = 1 / (1 - firstDecay ** steps);
    const squareScale = 1 / (1 - secondDecay ** steps);
    for (let at = 0; at < weights.length; at++) {
      const slope = (gradient[at] as number) * clip;
      const mean = firstDecay * (means[at] as number) + (1 - firstDecay) * slope;
      const square = secondDecay * (squares[at] as number) + (1 - secondDecay) * slope * slope;
      means[at] = mean;
      squares[at] = square;
      const move = (mean * meanScale) / (Math.sqrt(square * squareScale) + 1e-8);
      weights[at] = (weights[at] as number) * (1 - rate * weightDecay) - rate * move;
    }
  };
}
