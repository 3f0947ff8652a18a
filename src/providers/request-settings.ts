import type { ProviderConfig } from "../config/schema.js";
import type { JsonObject } from "../support/json.js";

/**
 * The settings of a request that can change an attempt, as a run records them. Nothing comes from
 * the environment. An unset one has no key, so that a run made without it keeps its identity and
 * can be resumed.
 */
export function requestSettings(settings: ProviderConfig): JsonObject {
  const { extra_body = {}, query = {}, headers = {}, service_tier } = settings;
  const headerNames = Object.keys(headers).map((name) => name.toLowerCase());
  const recorded: JsonObject = {};
  if (Object.keys(extra_body).length > 0) recorded.extra_body = extra_body;
  if (Object.keys(query).length > 0) recorded.query = query;
  if (headerNames.length > 0) recorded.headers = headerNames.sort();
  if (service_tier === "flex") recorded.service_tier = service_tier;
  return recorded;
}
