import { isObject, type Json } from "../../support/json.js";

/**
 * Local servers are given keys such as "none" or "1234", and a header may hold a word such as
 * "staging".
 */
const placeholder = /^([a-z]{1,9}|\d{1,9}|.{1,5})$/i;

function redact(text: string, key: string | undefined): string {
  if (!key) return text;
  const escaped = JSON.stringify(key).slice(1, -1);
  const inQuery = new URLSearchParams({ key }).toString().slice("key=".length);
  const spellings = [
    key,
    escaped,
    escaped.replaceAll("/", "\\/"),
    encodeURIComponent(key),
    inQuery,
  ];
  return spellings.reduce((rest, spelling) => rest.replaceAll(spelling, "[key]"), text);
}

/** The longest first, since one secret may hold another. */
export function redactAll(text: string, secrets: readonly string[]): string {
  return secrets.toSorted((a, b) => b.length - a.length).reduce(redact, text);
}

/** The tokens in a request's headers. */
export function credentialsIn(headers: Headers): string[] {
  const authorization = headers.get("authorization") ?? "";
  const bearerToken = /^Bearer (.+)/.exec(authorization)?.[1];
  const awsKeyId = /Credential=(\w+)/.exec(authorization)?.[1];
  const awsSessionToken = headers.get("x-amz-security-token");
  return [bearerToken, awsKeyId, awsSessionToken].flatMap((token) => token ?? []);
}

/**
 * A reply with the secrets taken out, and with no half surrogate pairs, which APIs reject when they
 * are sent back. A placeholder stays: it is no secret, and removing it would change answers.
 */
export function cleanReply(body: Json, ...secrets: string[]): Json {
  const realSecrets = secrets.filter((secret) => !placeholder.test(secret));
  const cleanText = (text: string): string => redactAll(text, realSecrets).toWellFormed();
  const clean = (value: Json): Json => {
    if (typeof value === "string") return cleanText(value);
    if (Array.isArray(value)) return value.map(clean);
    if (!isObject(value)) return value;
    const fields = Object.entries(value).map(([name, inner]) => [cleanText(name), clean(inner)]);
    return Object.fromEntries(fields);
  };
  return clean(body);
}
