import { isObject, type Json } from "../../support/json.js";
import { shorten } from "../../support/text.js";
import { isBlank } from "./values.js";

const longestValue = 400;
const longestMessage = 1200;

export type Detail = [key: string, value: Json | undefined];

export function oneLine(text: string): string {
  return text.replace(/\s{2,}|[\r\n\t]/g, (gap) => (/[\r\n\t]/.test(gap) ? " " : gap)).trim();
}

/** `Heading: key=value key=value`, with blanks left out and nested values under their own keys. */
export function messageFrom(heading: string, details: Detail[]): string {
  const listed = details.flatMap(([key, value]) => pairsOf(key, value)).join(" ");
  return shorten([oneLine(heading), listed].filter(Boolean).join(": "), longestMessage);
}

function pairsOf(key: string, value: Json | undefined): string[] {
  if (isObject(value))
    return Object.entries(value).flatMap(([name, inner]) => pairsOf(name, inner));
  if (Array.isArray(value)) return value.flatMap((item) => pairsOf(key, item));
  return isBlank(value) ? [] : [`${key}=${shorten(oneLine(String(value)), longestValue)}`];
}
