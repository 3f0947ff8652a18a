import type { Dispatcher } from "undici";
import { messageOf } from "../../support/errors.js";
import { isObject, type Json, type JsonObject } from "../../support/json.js";
import { printable, shorten } from "../../support/text.js";
import { type CallReader, callReader } from "../calls.js";
import type { Connection } from "../connection.js";
import { objectAt, objectsAt, parseJson } from "../loose.js";
import { checkThinkingBudget, leastOutputTokens, type ThinkingBudget } from "../output-limit.js";
import { type Conversation, type FaultKind, type Provider, ProviderFault, type Reply } from "../provider.js";
import { cleanReply, redact } from "./redact.js";
import { retryAfterMs } from "./retry-after.js";
import { isGatewayLoss, kindOf, readServerError, rejectsForcedTool } from "./server-error.js";
import { connectionFault, dispatcherFor, exchange, type HttpReply } from "./transport.js";

export type Fetch = (url: string | URL | Request, init?: RequestInit) => Promise<Response>;

/** What sets one wire format apart. */
export interface Codec {
  request(conversation: Conversation, connection: Connection): object;
  thinkingBudget?: ThinkingBudget | null;
  /** Has the SDK send the request through `fetch`. */
  post(request: JsonObject, fetch: Fetch): Promise<unknown>;
  /** Null if the body isn't a reply in this format. */
  read(body: JsonObject, readCall: CallReader): Reply | null;
}

/**
 * The SDK addresses, signs and sends each request. The answer is read here, beneath it, because each SDK loses
 * something on the way up: the headers of an error, the status of one that isn't JSON, the cause of a failure.
 */
export function httpProvider(connection: Connection, codec: Codec): Provider {
  const dispatcher = dispatcherFor(connection.baseUrl);
  if (codec.thinkingBudget) checkThinkingBudget(connection, codec.thinkingBudget);
  return {
    endpoint: connection.baseUrl,
    leastOutputTokens: leastOutputTokens(connection, codec.thinkingBudget ?? null),
    // A copy, with no undefined values, that shares nothing with the history.
    request: (conversation) => JSON.parse(JSON.stringify(codec.request(conversation, connection))) as JsonObject,
    async send(request, signal) {
      let answer: HttpReply | undefined;
      try {
        answer = await post({ connection, codec, dispatcher }, request, signal);
        return readAnswer(answer, request, connection, codec);
      } catch (error) {
        const fault =
          error instanceof ProviderFault
            ? error
            : new ProviderFault(answer ? "transient" : "rejected", messageOf(error), { mayBeBilled: Boolean(answer) });
        const message = redact(fault.message, connection.key?.value).replace(/\s+/g, " ").trim();
        throw new ProviderFault(fault.kind, printable(shorten(message, 600)), fault);
      }
    },
  };
}

async function post(
  { connection, codec, dispatcher }: { connection: Connection; codec: Codec; dispatcher: Dispatcher },
  request: JsonObject,
  cancel: AbortSignal | undefined,
): Promise<HttpReply> {
  if (cancel?.aborted) throw new ProviderFault("transient", "The call was cancelled before it was sent");
  const seconds = connection.settings.timeout_seconds;
  const controller = new AbortController();
  const abort = (kind: FaultKind, why: string): void =>
    controller.abort(new ProviderFault(kind, why, { mayBeBilled: true }));
  const onCancel = (): void => abort("transient", "The call was cancelled");
  const setting = `providers.${connection.name}.timeout_seconds`;
  const late = `No whole reply from ${connection.baseUrl} within ${seconds} s: raise ${setting}`;
  const timer = setTimeout(() => abort("timeout", late), seconds * 1000);
  cancel?.addEventListener("abort", onCancel);

  let sent: Promise<HttpReply> | undefined;
  const fetch: Fetch = async (url, init = {}) => {
    // Whatever an SDK's defaults become, one call is one request.
    sent ??= exchange(String(url), {
      method: "POST",
      headers: [...new Headers(init.headers)],
      body: String(init.body),
      signal: controller.signal,
      dispatcher,
    });
    await sent;
    return Response.json({});
  };
  try {
    await codec.post(request, fetch).catch((error: unknown) => {
      if (!sent) throw error;
    });
    if (!sent) throw new Error("The SDK sent no request");
    return await sent.catch((error: unknown) => {
      throw controller.signal.aborted ? controller.signal.reason : connectionFault(error, connection.baseUrl);
    });
  } finally {
    clearTimeout(timer);
    cancel?.removeEventListener("abort", onCancel);
  }
}

function readAnswer(answer: HttpReply, request: JsonObject, connection: Connection, codec: Codec): Reply {
  const body = parseJson(answer.text);
  if (answer.status >= 300) throw serverFault(answer, answer.status, body, request, connection);
  const reply = isObject(body) && codec.read(objectAt(cleanReply(body, connection.key?.value)), callReader(request));
  if (reply) return reply;

  // Gateways, and OpenAI's failed responses, report errors under status 200.
  const error = objectAt(body).error ?? objectsAt(objectAt(body).choices)[0]?.error;
  if (error) {
    const { code } = objectAt(error);
    const status = typeof code === "number" && code >= 400 ? code : code === "rate_limit_exceeded" ? 429 : 500;
    throw serverFault(answer, status, { error }, request, connection);
  }
  throw new ProviderFault("transient", `HTTP ${answer.status}, but not a model's reply: ${answer.text || "no body"}`, {
    mayBeBilled: true,
  });
}

function serverFault(
  answer: HttpReply,
  status: number,
  body: Json | undefined,
  request: JsonObject,
  connection: Connection,
): ProviderFault {
  const error = readServerError(status, body, answer.text);
  const said = error.message.trim() || "no reason given";
  const forcesTool = Boolean(request.tool_choice ?? objectAt(request.config).toolConfig);
  if (forcesTool && rejectsForcedTool(error)) return new ProviderFault("forced_tool", `HTTP ${answer.status}: ${said}`);
  const kind = kindOf(error);
  return new ProviderFault(kind, `HTTP ${answer.status}${wayOut(status, connection)}: ${said}`, {
    // A filter may stop a reply half written, and a call that can't be parsed was written first.
    mayBeBilled:
      answer.status < 300 || isGatewayLoss(status) || kind === "malformed" || /output blocked/i.test(error.message),
    retryAfterMs: retryAfterMs(answer.headers, answer.text),
  });
}

function wayOut(status: number, { key }: Connection): string {
  if (status === 401) return key ? ` (check ${key.variable})` : " (name the key's variable in api_key_env)";
  if (status === 404) return " (check model and base_url)";
  return status < 400 ? " (redirects aren't followed: put the final address in base_url)" : "";
}
