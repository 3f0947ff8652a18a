import type { Usage } from "../../config/rates.js";
import type { Stop } from "../../providers/provider.js";
import type { Json, JsonObject } from "../../support/json.js";

export const outcomes = ["answered", "forced", "invalid", "refused", "error"] as const;
export type Outcome = (typeof outcomes)[number];

export type Cap = "turns" | "tool_calls" | "wall_clock" | "cost";

export interface Call {
  name: string;
  /** The text itself, if it wasn't JSON. */
  args: Json;
}

export interface AnsweredCall extends Call {
  /** `rejected`: an unknown tool or bad arguments. `skipped`: not run, and not counted, for want of budget. */
  status: "ok" | "rejected" | "skipped";
  /** Exactly what the contestant was given. */
  result: JsonObject;
  truncated: boolean;
  /** Given where a tool was run. */
  duration_ms?: number;
}

/** The model call behind a turn. */
export interface ModelCall {
  /** What the harness said just before it, such as a reminder to answer. */
  reminder: string | null;
  stop: Stop;
  native: Json;
  model: string | null;
  usage: Usage | null;
  /** Booked at its reservation, for want of usage. */
  estimated: boolean;
  /** The server counted far less input than was sent, so it may have cut the prompt. */
  input_cut: boolean;
  /** The output tokens that it was allowed, where the cap on dollars left fewer than `max_output_tokens`. */
  lowered_output_tokens?: number;
}

/** Time that counts neither against the clock nor as latency. */
export interface Waits {
  /** For a free slot with the provider, or for calls in flight to release their reservations. */
  queue: number;
  /** Before a failed call was tried again. */
  backoff: number;
}

/** What an outside agent says that it used. Null is what it didn't say. */
export interface ReportedUsage {
  model: string | null;
  input_tokens: number | null;
  output_tokens: number | null;
}

export interface AttemptStarted {
  type: "attempt_started";
  attempt: string;
  case_id: string;
  contestant: string;
  repeat: number;
  /** A hash of all that can affect the attempt. */
  fingerprint: string;
  brief: JsonObject;
  /** The run that paid for it, if this one took it over. */
  reused_from?: string;
}

export interface BriefExtended {
  type: "brief_extended";
  attempt: string;
  addition: JsonObject;
}

export interface TurnTaken {
  type: "turn";
  attempt: string;
  index: number;
  text: string;
  model_call: ModelCall | null;
  cost_usd: number;
  /** The contestant's own time: no queueing, backing off or tools. Null if unknown. */
  latency_ms: number | null;
  calls: AnsweredCall[];
}

export interface AttemptEnded {
  type: "attempt_ended";
  attempt: string;
  outcome: Outcome;
  /** Why there is no valid answer. */
  reason: string | null;
  answer: Json;
  cap: Cap | null;
  turns_used: number;
  tool_calls_used: number;
  /** Null if unknown. */
  wall_time_ms: number | null;
  /** Null if the contestant's cost is unknown. */
  cost_usd: number | null;
  waited_ms?: Waits;
  reported?: ReportedUsage;
}

export type AttemptEvent = AttemptStarted | BriefExtended | TurnTaken | AttemptEnded;

/** Written before a paid call. One that is never settled stays booked in full. */
export interface CallReserved {
  type: "reserved";
  call: string;
  attempt: string;
  usd: number;
  /** Left out by socbench 0.1. */
  contestant?: string;
}

export interface CallSettled {
  type: "settled";
  call: string;
  usd: number;
  estimated: boolean;
}

export interface CallFailed {
  type: "call_failed";
  attempt: string;
  /** A provider's `FaultKind`, `outage` for an outside agent's own, or `budget` where the run couldn't pay. */
  kind: string;
  message: string;
}

export type StopReason = "budget" | "interrupted";

/** A run is played in one session, or in several if it is resumed. */
export interface SessionStarted {
  type: "sitting_started";
  format_version: number;
  budget_usd: number;
}

export interface SessionEnded {
  type: "sitting_ended";
  stopped_by: StopReason | null;
  /** Why, by provider. */
  stopped_providers: Record<string, string>;
}

export type JournalEvent =
  AttemptEvent | CallReserved | CallSettled | CallFailed | SessionStarted | SessionEnded;

/** Where events go as they happen. */
export interface Journal {
  append(event: JournalEvent): void;
}

/** A tool's result always has the counts of what is left, so none can pass for the receipt of an answer. */
export function isAcceptedAnswer({ status, result }: AnsweredCall): boolean {
  return status === "ok" && result.accepted === true && result.turns_left === undefined;
}
