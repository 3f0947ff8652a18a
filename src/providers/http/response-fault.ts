import type { Json, JsonObject } from "../../support/json.js";
import { retryAfterMs } from "../../support/retry-after.js";
import type { Connection } from "../connection.js";
import { objectAt, objectsAt, parseJson } from "../loose.js";
import { ProviderFault } from "../provider.js";
import {
  isCyberPolicy,
  isGatewayFailure,
  kindOf,
  readServerError,
  rejectsForcedTool,
  type ServerError,
} from "./server-error.js";
import type { HttpReply } from "./transport.js";

const cyberPolicyAdvice =
  "cyber_policy: OpenAI's cyber safeguards may have suspended access for your whole organisation. " +
  "Check with OpenAI before you call again. The run can then be resumed with --resume";

/** The fault for a response that holds no reply of the model's. */
export function faultOfResponse(
  response: HttpReply,
  request: JsonObject,
  connection: Connection,
): ProviderFault {
  const error = serverErrorIn(response);
  if (!error) {
    const message = `HTTP ${response.status}, but not a model's reply: ${response.text || "no body"}`;
    return new ProviderFault("transient", message, { mayBeBilled: true });
  }

  const reason = error.message.trim() || "no reason given";
  const forcesTool = Boolean(request.tool_choice ?? objectAt(request.config).toolConfig);
  if (forcesTool && rejectsForcedTool(error)) {
    return new ProviderFault("forced_tool", `HTTP ${response.status}: ${reason}`);
  }

  const kind = kindOf(error);
  // A filter may stop a reply half written, and a call that can't be parsed was written first.
  const hadOutput = kind === "malformed" || /output blocked/i.test(error.message);
  const advice = kind === "fatal" ? adviceFor(error, connection) : null;
  const heading = advice ? `HTTP ${response.status} (${advice})` : `HTTP ${response.status}`;
  return new ProviderFault(kind, `${heading}: ${reason}`, {
    mayBeBilled: response.status < 300 || isGatewayFailure(error.status) || hadOutput,
    retryAfterMs: retryAfterMs(response.headers, response.text),
  });
}

function serverErrorIn({ status, text }: HttpReply): ServerError | null {
  const body = parseJson(text);
  if (status >= 300) return readServerError(status, body, text);
  // Gateways, and OpenAI's failed responses, report errors under status 200.
  const error = objectAt(body).error ?? objectsAt(objectAt(body).choices)[0]?.error;
  return error ? readServerError(statusOf(objectAt(error).code), { error }, text) : null;
}

function statusOf(code: Json | undefined): number {
  if (typeof code === "number" && code >= 400) return code;
  return code === "rate_limit_exceeded" ? 429 : 500;
}

function adviceFor(error: ServerError, { name, key, settings }: Connection): string | null {
  if (isCyberPolicy(error)) return cyberPolicyAdvice;
  if (error.status < 400) return "redirects aren't followed: put the final address in base_url";
  if (error.status === 404) {
    return `check ${settings.deployment ? "deployment" : "model"} and base_url`;
  }
  if (error.status === 401) {
    if (key) return `check ${key.variable}`;
    return settings.headers
      ? `check providers.${name}.headers`
      : "name the key's variable in api_key_env";
  }
  const rejectsTemperature = settings.temperature !== null && /temperature/i.test(error.message);
  return rejectsTemperature ? `remove providers.${name}.temperature` : null;
}
