import type { SpanContext } from "@opentelemetry/api";
import type { AttemptLabel } from "../../engine/attempt.js";
import type { JournalEvent } from "../../engine/journal/events.js";
import type { RunMetadata } from "../../engine/run/metadata.js";

/** Raised when a message changes, so that a worker which can't understand it keeps to its own queue. */
export const queueName = "socbench-v2";

/** A job on the queue. It only points at work: nothing is played or paid for without the coordinator's word. */
export interface AttemptJob {
  /** The coordinator's address. */
  coordinator: string;
  caseId: string;
  label: AttemptLabel;
}

/** One playing of an attempt. A job that is delivered twice makes two. */
export interface Delivery {
  attempt: string;
  delivery: string;
  worker: string;
}

/** What a worker needs to plan the same run, and to check that it has. */
export interface RunDescription {
  metadata: RunMetadata;
  /** The coordinator's own, which a resumed run's metadata may not have. */
  socbenchVersion: string;
  /** By file name. */
  dataDigests: Record<string, string>;
  span: SpanContext | null;
}

/** What a worker can ask of a coordinator. */
export interface CoordinatorCalls {
  describe(request: { worker: string }): RunDescription;
  /** The worker can't take part, for want of the data, a key or the same settings. */
  decline(request: { worker: string; reason: string }): null;
  /** Sent at the start and then as a heartbeat. False if the attempt is no longer wanted. */
  playing(request: Delivery): boolean;
  /** `over_budget`: the run's budget can't pay. `unwanted`: another delivery has finished. */
  reserve(
    request: Delivery & { call: string; usd: number },
  ): "granted" | "over_budget" | "unwanted";
  settle(request: Delivery & { call: string; usd: number; estimated: boolean }): null;
  writeOff(request: Delivery & { call: string; mayBeBilled: boolean }): null;
  /** With no events, the delivery was given up. `stoppedBecause`: this worker can't call the provider any more. */
  finish(
    request: Delivery & { events: JournalEvent[] | null; stoppedBecause: string | null },
  ): null;
}

export const timing = {
  heartbeatMs: 1000,
  /** A delivery that has been silent this long is taken for dead. */
  leaseMs: 10_000,
  /** A coordinator that hasn't listened for this long is taken for gone. */
  absenceMs: 15_000,
};
