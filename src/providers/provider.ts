import type { Usage } from "../config/rates.js";
import type { Json, JsonObject } from "../support/json.js";

export interface ToolSpec {
  name: string;
  description: string;
  /** A portable JSON Schema: no `$schema`, and no `oneOf` or `anyOf`. */
  parameters: JsonObject;
}

export interface ToolCall {
  /** Never blank, and distinct within a reply. */
  id: string;
  name: string;
  /** As the model wrote them, which may not be JSON. */
  arguments: string;
}

export interface ToolAnswer {
  call: ToolCall;
  text: string;
  isError: boolean;
}

export type Message =
  | { role: "user"; text: string }
  /**
   * `native` is the provider's own turn, sent back untouched for its thinking blocks and
   * signatures.
   */
  | { role: "assistant"; native: Json }
  /** An answer to every call of the turn before, in order. */
  | { role: "tool"; answers: ToolAnswer[] };

export interface Conversation {
  system: string;
  tools: readonly ToolSpec[];
  /**
   * A user message may follow a tool message, another user message, or an assistant turn that was
   * empty.
   */
  messages: readonly Message[];
  /** Makes the model call this tool. Left out, the choice is the model's. */
  forceTool?: string;
  /**
   * Lowers the entry's `max_output_tokens` for this call. Never below the provider's
   * `leastOutputTokens`.
   */
  maxOutputTokens?: number;
}

/**
 * - `done`: the model ended its turn, with or without calls.
 * - `cut_off`: it ran out of output tokens. Its calls are answered but not run.
 * - `malformed`: it tried a call that the provider couldn't parse.
 * - `paused`: the provider wants the conversation sent again, with this turn and nothing after it.
 */
export type Stop = "done" | "cut_off" | "malformed" | "paused" | "refused" | "context_overflow";

export interface Reply {
  stop: Stop;
  text: string;
  calls: ToolCall[];
  /** Null if the server couldn't parse the turn, which is then left out of the conversation. */
  native: Json;
  /** Null if the server reported none. */
  usage: Usage | null;
  /** The model that the server says it used. */
  model: string | null;
}

/** One wire format. It neither retries nor keeps state: the engine does both. */
export interface Provider {
  /** Where requests go, without credentials. */
  readonly endpoint: string;
  /**
   * The lowest `maxOutputTokens` that it can send. A provider that leaves this out is never given
   * one.
   */
  readonly leastOutputTokens?: number;
  /** The whole request. A pure function, so that it can be priced and shown before it is sent. */
  request(conversation: Conversation): JsonObject;
  /**
   * Makes exactly one HTTP request, within the configured timeout. Rejects only with a
   * `ProviderFault`.
   */
  send(request: JsonObject, signal?: AbortSignal): Promise<Reply>;
}

/**
 * - `transient`, `rate_limit`: a passing failure at the provider. Try again.
 * - `timeout`: no reply came within `timeout_seconds`. The same call would probably take as long
 *   again.
 * - `forced_tool`: the model doesn't take `forceTool`. The same conversation may be sent without
 *   it.
 * - `fatal`: every other call would fail too, until the user mends a key, a quota or a setting.
 * - `rejected`: this request was turned down for another reason; sending it again won't help.
 * - `refused`, `context_overflow`, `malformed`: caused by the model, but reported as an HTTP error.
 */
export type FaultKind =
  | "transient"
  | "rate_limit"
  | "timeout"
  | "forced_tool"
  | "fatal"
  | "rejected"
  | "refused"
  | "context_overflow"
  | "malformed";

export class ProviderFault extends Error {
  override readonly name = "ProviderFault";
  readonly kind: FaultKind;
  /**
   * The server may have done the work: a timeout, a socket dropped after sending, a 200 that
   * doesn't parse.
   */
  readonly mayBeBilled: boolean;
  readonly retryAfterMs: number | null;

  /** The message holds no key. */
  constructor(
    kind: FaultKind,
    message: string,
    details: { mayBeBilled?: boolean; retryAfterMs?: number | null } = {},
  ) {
    super(message);
    this.kind = kind;
    this.mayBeBilled = details.mayBeBilled ?? false;
    this.retryAfterMs = details.retryAfterMs ?? null;
  }
}
