import { readdirSync } from "node:fs";
import { join } from "node:path";
import { unpackedMirror } from "./mirror.js";

/** A rule's text. Its detection starts on line 4. */
export function ruleText(detection, logsource = "product: windows, category: process_creation") {
  const lines = detection.includes("condition:")
    ? [detection]
    : [`selection: ${detection}`, "condition: selection"];
  const indented = lines.join("\n").replace(/^/gm, "  ");
  return `title: Example\nlogsource: {${logsource}}\ndetection:\n${indented}\n`;
}

/** A synthetic Sysmon process start, unless the fields say otherwise. */
export function windowsEvent(fields) {
  return {
    EventID: 1,
    Channel: "Microsoft-Windows-Sysmon/Operational",
    Hostname: "ws-07",
    "@timestamp": "2024-03-01T09:00:00Z",
    ...fields,
  };
}

export const asLines = (events) => events.map((event) => `${JSON.stringify(event)}\n`).join("");

/** The top of SigmaHQ's repository in the shared data. */
export function sigmaHq(...parts) {
  const folder = join(unpackedMirror("sigma"), "SigmaHQ", "sigma");
  return join(folder, readdirSync(folder)[0], ...parts);
}
