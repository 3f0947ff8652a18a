import { UserError } from "../support/errors.js";
import { isObject, type Json, type JsonObject } from "../support/json.js";

/** Fields that would break the budget or change the conversation, listed under the reason given. */
const reservedFields: Record<string, string> = {
  "the budget counts on one reply within max_output_tokens": `
    max_tokens max_completion_tokens max_output_tokens max_new_tokens max_tokens_to_sample max_length
    n_predict num_predict n n_cmpl best_of candidate_count num_return_sequences`,
  "use the entry's reasoning_effort":
    "reasoning_effort budget_tokens thinking_budget thinking_level",
  "use the entry's temperature": "temperature",
  "use the entry's service_tier": "service_tier",
  "use the entry's safety_identifier": "safety_identifier",
  "use the entry's api_key_env": "api_key",
  "the price is that of the entry's model": "model models fallbacks route preset",
  "it is billed at rates that the budget doesn't know": `
    speed inference_geo cache_control plugins web_search_options search_parameters enable_search
    mcp_servers container data_sources prediction modalities response_modalities audio`,
  "socbench writes the conversation": `
    messages input contents prompt system instructions system_instruction tools tool_choice tool_config
    functions function_call previous_response_id conversation thread cached_content context_management
    truncation truncate_prompt_tokens transforms include`,
  "socbench reads whole replies": "stream stream_options background",
};

/** Google takes both `max_output_tokens` and `maxOutputTokens`. */
const normalised = (field: string): string => field.toLowerCase().replace(/[_-]/g, "");

const reasons = new Map(
  Object.entries(reservedFields).flatMap(([reason, fields]) =>
    fields
      .trim()
      .split(/\s+/)
      .map((field) => [normalised(field), reason] as const),
  ),
);

/** The keys of these are the user's own words, and no server acts on them. */
const freeFormFields = ["metadata", "labels", "properties"];

export function reservedFieldReason(field: string): string | null {
  return reasons.get(normalised(field)) ?? null;
}

/**
 * Refuses a reserved field at any depth, since servers nest them: `generationConfig`, `options`,
 * `reasoning`.
 */
export function checkExtraBody(value: Json, setting: string): void {
  if (typeof value === "string" && /\$\{\w+\}/.test(value)) {
    throw new UserError(
      `${setting} names a variable, but extra_body is sent and recorded as written: use headers.`,
    );
  }
  if (typeof value !== "object" || value === null) return;
  for (const [field, inner] of Object.entries(value)) {
    const reason = reservedFieldReason(field);
    if (reason) throw new UserError(`${setting}.${field} can't be set: ${reason}.`);
    if (!freeFormFields.includes(field)) checkExtraBody(inner, `${setting}.${field}`);
  }
}

/** Adds fields to a request. It replaces none, so a field that socbench sends can't be undone. */
export function withExtraFields(
  request: JsonObject,
  extra: JsonObject,
  setting: string,
): JsonObject {
  const added = Object.entries(extra).map(([field, value]): [string, Json] => {
    const own = Object.hasOwn(request, field) ? request[field] : undefined;
    if (own === undefined || own === value) return [field, structuredClone(value)];
    if (isObject(own) && isObject(value)) {
      return [field, withExtraFields(own, value, `${setting}.${field}`)];
    }
    throw new UserError(`${setting}.${field} can't be set: socbench sends that field itself.`);
  });
  return { ...request, ...Object.fromEntries(added) };
}
