import { isObject, type JsonObject } from "../../../support/json.js";
import { fieldsOfEvent } from "./event-tree.js";
import { windowsRecord } from "./windows-record.js";
import { parseXml } from "./xml.js";

/** One `<Event>` element, as Event Viewer, wevtutil and Splunk's XmlWinEventLog write it. */
export const eventXml = windowsRecord({ name: "windows-xml", fromText: fieldsOfXml });

export function fieldsOfXml(text: string): JsonObject | undefined {
  if (!/^(<\?xml[^>]*>\s*)?<Event[\s>]/.test(text) || !text.endsWith("</Event>")) return undefined;
  const event = parseXml(text)?.Event;
  return isObject(event) ? fieldsOfEvent(event) : undefined;
}
