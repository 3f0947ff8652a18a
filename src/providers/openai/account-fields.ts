import { readVariable } from "../../config/environment.js";
import { hashOf } from "../../support/hash.js";
import type { Connection } from "../connection.js";

export function isOpenAIHost({ baseUrl }: Connection): boolean {
  return /(^|\.)openai\.com$/.test(new URL(baseUrl).hostname);
}

/**
 * Azure's dated API versions have a path of their own, and reject fields that are newer than they
 * are.
 */
export function hasDatedApiVersion({ settings }: Connection): boolean {
  return /^\d{4}-/.test(String(settings.query?.["api-version"]));
}

/**
 * Lets OpenAI suspend one user rather than the whole organisation. The default is a hash of the
 * home folder's path, which is the same from run to run. It is sent only to a server that is known
 * to take it.
 */
export function safetyIdentifier(
  { settings }: Connection,
  serverTakesIt: boolean,
): string | undefined {
  const setting = settings.safety_identifier ?? serverTakesIt;
  if (typeof setting === "string") return setting;
  const home = readVariable("HOME") || readVariable("USERPROFILE");
  return setting ? hashOf(["socbench", home], 32) : undefined;
}

/**
 * OpenAI is always told the tier: a project's own default may be priority, which the budget doesn't
 * allow for.
 */
export function serviceTier(connection: Connection): "flex" | "default" | undefined {
  const asked = connection.settings.service_tier;
  if (asked === "flex") return "flex";
  return asked === "standard" || isOpenAIHost(connection) ? "default" : undefined;
}
