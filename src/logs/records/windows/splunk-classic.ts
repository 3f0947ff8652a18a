import type { JsonObject } from "../../../support/json.js";
import { textAt } from "../values.js";
import { dataInMessage } from "./rendered-message.js";
import { windowsFields } from "./windows-fields.js";
import { windowsRecord } from "./windows-record.js";

export const splunkTimeLine = /^\d\d?\/\d\d?\/\d{2,4} \d\d?:\d\d:\d\d(\.\d+)?( [AP]M)?$/;

/** Splunk's WinEventLog text: a line with the local time, `Key=value` lines, and the message last. */
export const splunkClassic = windowsRecord({
  name: "splunk-wineventlog",
  fromText(text) {
    if (!/^[\d/]{6,10} [^\n]{7,20}\nLogName=/.test(text)) return undefined;
    const messageAt = text.indexOf("\nMessage=");
    const [time = "", ...lines] = (messageAt < 0 ? text : text.slice(0, messageAt)).split(/\r?\n/);
    const header: JsonObject = { TimeCreated: time };
    for (const line of lines) {
      const [, key, value = ""] = /^(\w+)=(.*)$/.exec(line) ?? [];
      // Splunk writes this where it didn't look up an account.
      if (key !== undefined && value !== "NOT_TRANSLATED") header[key] = value;
    }
    if (messageAt >= 0) header.Message = text.slice(messageAt + "\nMessage=".length).trim();
    const system = {
      id: textAt(header, "EventCode"),
      channel: textAt(header, "LogName"),
      provider: textAt(header, "SourceName"),
      computer: textAt(header, "ComputerName"),
    };
    return windowsFields(system, header, dataInMessage(system, textAt(header, "Message")));
  },
});
