import { XMLParser } from "fast-xml-parser";
import { type JsonObject, mapText } from "../../../support/json.js";

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: "@",
  removeNSPrefix: true,
  parseTagValue: false,
  trimValues: false,
  // A log may not declare entities of its own.
  processEntities: false,
});

const namedEntities: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };
const entity = /&(?:(amp|lt|gt|quot|apos)|#(\d{1,6}|x[\da-fA-F]{1,5}));/g;

export function unescapeXml(text: string): string {
  if (!text.includes("&")) return text;
  return text.replace(
    entity,
    (_, name: string, code: string) =>
      namedEntities[name] ?? String.fromCodePoint(Number(`0${code}`)),
  );
}

/** Elements as keys, attributes as `@Name`, and text beside them as `#text`. Gives nothing for broken XML. */
export function parseXml(text: string): JsonObject | undefined {
  try {
    const tree = parser.parse(text) as JsonObject;
    return text.includes("&") ? mapText(tree, unescapeXml) : tree;
  } catch {
    return undefined;
  }
}
