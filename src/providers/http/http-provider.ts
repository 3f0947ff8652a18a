import { messageOf } from "../../support/errors.js";
import { isObject, type JsonObject } from "../../support/json.js";
import { printable, shorten } from "../../support/text.js";
import { type CallReader, callReader } from "../calls.js";
import type { Connection } from "../connection.js";
import { withExtraFields } from "../extra-body.js";
import { objectAt, parseJson } from "../loose.js";
import { checkThinkingBudget, leastOutputTokens, type ThinkingBudget } from "../output-limit.js";
import { type Conversation, type Provider, ProviderFault, type Reply } from "../provider.js";
import { cleanReply, credentialsIn, redactAll } from "./redact.js";
import { faultOfResponse } from "./response-fault.js";
import { sendOnce } from "./send-once.js";
import { dispatcherFor, type HttpReply } from "./transport.js";

export type Fetch = (url: string | URL | Request, init?: RequestInit) => Promise<Response>;

/** How one wire format writes requests, sends them and reads replies. */
export interface Codec {
  request(conversation: Conversation, connection: Connection): object;
  /** For a format whose request isn't the body itself. */
  addExtraBody?(request: JsonObject, extraBody: JsonObject): JsonObject;
  thinkingBudget?: ThinkingBudget | null;
  /** Has the SDK send the request through `fetch`. */
  post(request: JsonObject, fetch: Fetch): Promise<unknown>;
  /** Null if the body isn't a reply in this format. */
  read(body: JsonObject, readCall: CallReader, headers: Headers): Reply | null;
}

const longestMessage = 600;
const emptyConversation: Conversation = {
  system: "",
  tools: [],
  messages: [{ role: "user", text: "" }],
};

/**
 * The SDK addresses, signs and sends each request. The response is read here and not by the SDK,
 * because each SDK loses something: the headers of an error, the status of one that isn't JSON, the
 * cause of a failure.
 */
export function httpProvider(connection: Connection, codec: Codec): Provider {
  const dispatcher = dispatcherFor(connection.baseUrl);
  if (codec.thinkingBudget) checkThinkingBudget(connection, codec.thinkingBudget);
  // An extra_body that clashes with the request is refused now, and not in the middle of a run.
  buildRequest(emptyConversation, connection, codec);

  async function send(request: JsonObject, signal?: AbortSignal): Promise<Reply> {
    const secrets = [...connection.secrets];
    // A cloud's SDK adds tokens that the connection doesn't know of.
    const onHeaders = (headers: Headers): void => void secrets.push(...credentialsIn(headers));
    const post = (fetch: Fetch): Promise<unknown> => codec.post(request, fetch);
    let response: HttpReply | undefined;
    try {
      response = await sendOnce({ connection, dispatcher, post, onHeaders, signal });
      const reply = readReply(response, request, codec, secrets);
      if (!reply) throw faultOfResponse(response, request, connection);
      return reply;
    } catch (error) {
      throw redactedFault(error, response !== undefined, secrets);
    }
  }

  return {
    endpoint: connection.baseUrl,
    leastOutputTokens: leastOutputTokens(connection, codec.thinkingBudget ?? null),
    request: (conversation) => buildRequest(conversation, connection, codec),
    send,
  };
}

function buildRequest(
  conversation: Conversation,
  connection: Connection,
  codec: Codec,
): JsonObject {
  // A copy, with no undefined values, that shares nothing with the history.
  const request = JSON.parse(JSON.stringify(codec.request(conversation, connection))) as JsonObject;
  const extraBody = connection.settings.extra_body;
  if (extraBody === undefined) return request;
  if (codec.addExtraBody) return codec.addExtraBody(request, extraBody);
  return withExtraFields(request, extraBody, `providers.${connection.name}.extra_body`);
}

function readReply(
  response: HttpReply,
  request: JsonObject,
  codec: Codec,
  secrets: string[],
): Reply | null {
  const body = parseJson(response.text);
  if (response.status >= 300 || !isObject(body)) return null;
  return codec.read(objectAt(cleanReply(body, ...secrets)), callReader(request), response.headers);
}

function redactedFault(error: unknown, hasResponse: boolean, secrets: string[]): ProviderFault {
  const oneLine = redactAll(messageOf(error), secrets).replace(/\s+/g, " ").trim();
  const message = printable(shorten(oneLine, longestMessage));
  if (error instanceof ProviderFault) return new ProviderFault(error.kind, message, error);
  if (hasResponse) return new ProviderFault("transient", message, { mayBeBilled: true });
  return new ProviderFault("rejected", message);
}
