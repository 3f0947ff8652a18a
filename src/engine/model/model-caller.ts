import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { ProviderConfig } from "../../config/schema.js";
import { type FaultKind, type Provider, ProviderFault, type Reply } from "../../providers/provider.js";
import type { JsonObject } from "../../support/json.js";
import type { Logger } from "../../support/log.js";
import type { Account, Reservation } from "../ledger.js";
import { createProviderState, type ProviderState } from "../provider-state.js";
import { Throttle } from "./throttle.js";

const longestBackoffMs = 60_000;
/** A provider that asks for a longer wait than this is as good as down. */
const longestRetryAfterMs = 600_000;

export interface Answered {
  reply: Reply;
  latencyMs: number;
  /** Still open: the caller prices the reply and settles it. */
  reservation: Reservation;
}

export interface Unanswered {
  failure: FaultKind | "budget";
  message: string;
}

export interface CallOrder {
  request: JsonObject;
  worstCaseUsd: number;
  account: Account;
  onFault(fault: ProviderFault): void;
}

/** Some servers report a tool call that they can't parse as an error. The model did write it, so it is a paid turn. */
function unparsedReply(error: unknown): Reply {
  if (!(error instanceof ProviderFault) || error.kind !== "malformed") throw error;
  return { stop: "malformed", text: error.message, calls: [], native: null, usage: null, model: null };
}

/** Makes one provider's calls. The whole retry policy is here: backoff, throttling and the circuit breaker. */
export class ModelCaller {
  readonly providerState: ProviderState;
  readonly provider: Provider;
  private readonly name: string;
  private readonly settings: ProviderConfig;
  private readonly log: Logger;
  private readonly throttle: Throttle;
  private readonly stopped = new AbortController();
  private quietUntil = 0;
  private errorsInARow = 0;

  constructor(name: string, provider: Provider, settings: ProviderConfig, log: Logger) {
    this.name = name;
    this.provider = provider;
    this.settings = settings;
    this.log = log;
    this.providerState = createProviderState(settings.max_concurrency);
    this.throttle = new Throttle(settings.max_concurrency);
    setMaxListeners(0, this.stopped.signal);
  }

  async call(order: CallOrder): Promise<Answered | Unanswered> {
    for (let retries = 0; ; retries++) {
      const result = await this.tryOnce(order);
      if (!(result instanceof ProviderFault)) return result;
      order.onFault(result);
      this.log.debug(`${this.name}: ${result.message}`);
      const mayPass = result.kind === "transient" || result.kind === "rate_limit";
      if (!mayPass || retries >= this.settings.max_retries) return this.giveUp(result);
      await this.backOff(result, retries);
    }
  }

  /** Only a whole attempt clears the breaker: a fault on every second turn would else use up the budget on first ones. */
  noteCompletedAttempt(): void {
    this.errorsInARow = 0;
  }

  /** Ends this provider's part in the run. What is left can be resumed. */
  stop(reason: string): void {
    if (this.stopped.signal.aborted) return;
    this.providerState.stoppedBecause ??= reason;
    this.stopped.abort(reason);
    this.log.warn(`Stopped calling ${this.name}: ${reason}`);
  }

  private async tryOnce({ request, worstCaseUsd, account }: CallOrder): Promise<Answered | Unanswered | ProviderFault> {
    const slot = await this.throttle.acquire();
    let ending: "answered" | "rate_limited" | "failed" = "failed";
    try {
      await this.pause(this.quietUntil - Date.now());
      // A providerState that was closed from outside starts nothing new, but what is paid for finishes.
      if (this.stopped.signal.aborted) return { failure: "fatal", message: String(this.stopped.signal.reason) };
      const reservation = await account.reserve(worstCaseUsd);
      if (!reservation) return { failure: "budget", message: "Failed calls used up the rest of the run's budget." };
      const sentAt = performance.now();
      try {
        const reply = await this.provider.send(request).catch(unparsedReply);
        ending = "answered";
        return { reply, latencyMs: performance.now() - sentAt, reservation };
      } catch (error) {
        const fault = error instanceof ProviderFault ? error : undefined;
        reservation.writeOff(fault?.mayBeBilled ?? true);
        if (!fault) throw error;
        if (fault.kind === "rate_limit") ending = "rate_limited";
        this.applyToAllCalls(fault);
        return fault;
      }
    } finally {
      slot.release(ending);
    }
  }

  /** Acts on what a fault says of all calls, before any call that waits for a slot can go out. */
  private applyToAllCalls({ kind, message, retryAfterMs }: ProviderFault): void {
    if (kind === "fatal") this.stop(message);
    if (retryAfterMs === null) return;
    if (retryAfterMs > longestRetryAfterMs)
      this.stop(`it asks for a wait of ${Math.round(retryAfterMs / 60_000)} minutes. ${message}`);
    this.quietUntil = Math.max(this.quietUntil, Date.now() + retryAfterMs);
  }

  private async backOff({ retryAfterMs }: ProviderFault, retries: number): Promise<void> {
    // Where the provider named a time, the next try waits for it, and jitter only spreads the tries out.
    const ms = retryAfterMs ?? Math.min(longestBackoffMs, this.settings.retry_base_seconds * 1000 * 2 ** retries);
    await this.pause(ms * (retryAfterMs === null ? 0.5 + Math.random() / 2 : 1 + Math.random() / 10));
  }

  private async pause(ms: number): Promise<void> {
    if (ms > 0) await sleep(ms, undefined, { signal: this.stopped.signal }).catch(() => undefined);
  }

  private giveUp({ kind, message }: ProviderFault): Unanswered {
    if (kind === "transient" || kind === "rate_limit" || kind === "rejected") {
      const threshold = this.settings.circuit_breaker_threshold;
      if (++this.errorsInARow === threshold) this.stop(`${threshold} attempts in a row failed. The last: ${message}`);
    }
    return { failure: kind, message };
  }
}
