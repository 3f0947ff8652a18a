import { UserError } from "../../../support/errors.js";
import { pipelined, type Thread, ThreadPool } from "../../../support/thread.js";
import { packBatch } from "./batch.js";
import type { ScorerOptions } from "./score-worker.js";
import type { CutUnit } from "./unit-cutter.js";

export const flowsPerBatch = 4000;

type OnScores = (unit: CutUnit, scores: Float64Array) => void;

export interface ScorePool {
  threshold: number;
  /** Calls `take` with each unit and its flows' scores, in the units' order. */
  scoreAll(units: AsyncIterable<CutUnit[]>, take: OnScores): Promise<void>;
  close(): Promise<void>;
}

/** Loads the detector in each of `size` worker threads. */
export async function openScorePool(order: ScorerOptions, size: number): Promise<ScorePool> {
  const pool = new ThreadPool(size, new URL("./score-worker.js", import.meta.url), order);
  /** The host whose habits each thread holds. */
  const lastHosts = new Map<Thread, number | undefined>();

  async function score(units: CutUnit[]): Promise<{ units: CutUnit[]; scores: Float64Array }> {
    const thread = pool.leastBusy();
    const batch = packBatch(units, lastHosts.get(thread));
    lastHosts.set(thread, units.at(-1)?.host.id);
    return { units, scores: await thread.run(batch, [batch.flows.numbers.buffer]) };
  }

  const scoreAll: ScorePool["scoreAll"] = async (cut, take) => {
    // While one batch's scores are taken, every thread has a batch to work on and one more.
    for await (const { units, scores } of pipelined(inBatches(cut), 2 * size + 1, score)) {
      let at = 0;
      for (const unit of units) {
        take(unit, scores.subarray(at, at + unit.flows.length));
        at += unit.flows.length;
      }
    }
  };

  try {
    const loading = pool.threads.map((thread) => thread.run<number>("threshold"));
    const [threshold] = await Promise.all(loading);
    if (threshold === undefined) throw new UserError("A scan needs at least one thread.");
    return { threshold, scoreAll, close: () => pool.close() };
  } catch (error) {
    await pool.close();
    throw error;
  }
}

async function* inBatches(cut: AsyncIterable<CutUnit[]>): AsyncGenerator<CutUnit[]> {
  let batch: CutUnit[] = [];
  let size = 0;
  for await (const units of cut) {
    for (const unit of units) {
      batch.push(unit);
      size += unit.flows.length;
      if (size < flowsPerBatch) continue;
      yield batch;
      [batch, size] = [[], 0];
    }
  }
  if (batch.length > 0) yield batch;
}
