import { z } from "zod";
import { ToolError } from "../../../engine/tool.js";
import type { LogEvent } from "../../../logs/event.js";
import { utcTime } from "../../../logs/time.js";
import { hostKey, userKey } from "./names.js";
import type { InvestigationView } from "./view.js";

export const nameArgument = z.string().max(300);

export const filterArguments = {
  host: nameArgument.optional(),
  user: nameArgument.optional(),
  from: nameArgument.optional().describe("ISO 8601, UTC"),
  to: nameArgument.optional().describe("ISO 8601, UTC, included"),
};

type Filter = Partial<Record<keyof typeof filterArguments | "source", string>>;

/** An empty argument filters nothing, because some models fill in every one. */
export function eventFilter(filter: Filter, view: InvestigationView): (event: LogEvent) => boolean {
  const from = filter.from ? timeArgument("from", filter.from) : undefined;
  const to = filter.to ? timeArgument("to", lastMoment(filter.to.trim())) : undefined;
  if (from && to && from > to) throw new ToolError("from is later than to.");
  const isSource = nameTest(filter.source, (source) => source.trim().toLowerCase());
  const isHost = nameTest(filter.host && (view.host(filter.host)?.name ?? filter.host), hostKey);
  const isUser = nameTest(filter.user, userKey);
  return ({ timestamp, source, host, user }) =>
    (from === undefined || (timestamp !== null && timestamp >= from)) &&
    (to === undefined || (timestamp !== null && timestamp <= to)) &&
    isSource(source) &&
    isHost(host) &&
    isUser(user);
}

function nameTest(
  wanted: string | undefined,
  keyOf: (name: string) => string,
): (name: string | null) => boolean {
  if (!wanted) return () => true;
  const key = keyOf(wanted);
  const verdicts = new Map<string, boolean>();
  return (name) => {
    if (name === null) return false;
    if (!verdicts.has(name)) verdicts.set(name, keyOf(name) === key);
    return verdicts.get(name) === true;
  };
}

/** A day or a second includes all that happened in it. */
function lastMoment(time: string): string {
  return time
    .replace(/^\d{4}-\d\d-\d\d$/, "$&T23:59:59")
    .replace(/[T ]\d\d:\d\d:\d\d(?![.,])/, "$&.999");
}

function timeArgument(name: string, text: string): string {
  const time = utcTime(text);
  if (time === null)
    throw new ToolError(`${name} must be an ISO 8601 time, such as 2025-03-04T09:30:00Z.`);
  return time;
}
