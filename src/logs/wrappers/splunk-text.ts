import { splunkTimeLine } from "../records/windows/splunk-classic.js";
import { multilineRecords } from "./multiline.js";
import type { Wrapper } from "./wrapper.js";

/** Splunk's export of raw WinEventLog events. Each starts with a line that holds only its time. */
export const splunkText: Wrapper = {
  holds: ([first = "", second = ""]) => splunkTimeLine.test(first) && second.startsWith("LogName="),
  read: (input) => multilineRecords(input, (line) => splunkTimeLine.test(line.trimEnd())),
};
