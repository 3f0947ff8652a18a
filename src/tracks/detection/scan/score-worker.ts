import { workerData } from "node:worker_threads";
import type { Config } from "../../../config/schema.js";
import { handleTasks } from "../../../support/thread.js";
import { type Batch, unpackBatch } from "./batch.js";
import { type BatchScorer, loadBatchScorer } from "./batch-scorer.js";

export interface ScorerOptions {
  detector: string;
  config: Config;
}

const { detector, config } = workerData as ScorerOptions;
let scorer: BatchScorer | undefined;

handleTasks(async (task: Batch | "threshold") => {
  scorer ??= await loadBatchScorer(detector, config);
  if (task === "threshold") return scorer.threshold;
  const scores = await scorer.score(unpackBatch(task));
  // One array for the whole batch, since each buffer in a message takes time to send.
  return Float64Array.from(scores.flatMap((unit) => Array.from(unit)));
});
