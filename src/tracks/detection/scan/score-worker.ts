import { workerData } from "node:worker_threads";
import type { Config } from "../../../config/schema.js";
import { answerOrders } from "../../../support/thread.js";
import { type Batch, unpackBatch } from "./batch.js";
import { type BatchScorer, loadBatchScorer } from "./batch-scorer.js";

export interface WorkerOrder {
  detector: string;
  config: Config;
}

const { detector, config } = workerData as WorkerOrder;
let scorer: BatchScorer | undefined;

answerOrders(async (order: Batch | "threshold") => {
  scorer ??= await loadBatchScorer(detector, config);
  if (order === "threshold") return scorer.threshold;
  // One array for the batch, because each buffer in a message has a cost of its own.
  return Float64Array.from((await scorer.score(unpackBatch(order))).flatMap((unit) => Array.from(unit)));
});
