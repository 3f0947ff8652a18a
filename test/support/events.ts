import { readEvents } from "../../src/logs/read-events.js";
import { workspace } from "./workspace.js";

export async function eventsAt(path, options = {}) {
  const warnings = [];
  const events = [];
  const log = { warn: (message) => warnings.push(message), info() {}, debug() {} };
  for await (const event of readEvents(path, { log, ...options })) events.push(event);
  return { events, warnings };
}

/** The events of a file with this content, or with this object as JSON. */
export function eventsIn(content, options = {}) {
  const isBytes = typeof content === "string" || content instanceof Uint8Array;
  return eventsAt(workspace().write("log", isBytes ? content : JSON.stringify(content)), options);
}
