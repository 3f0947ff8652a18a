import { isObject, isWithinDepth, type Json, type JsonObject } from "../support/json.js";
import { shorten } from "../support/text.js";
import { describeIssues } from "../support/validate.js";
import type { Call } from "./journal/events.js";
import type { Role } from "./role.js";
import { type AnswerTool, ToolError } from "./tool.js";

const longestError = 400;
const deepestArguments = 16;

/** The arguments that a model wrote, or its text itself if that isn't JSON of a sane depth. */
export function parseArguments(text: string): Json {
  if (text.trim() === "") return {};
  try {
    const args = JSON.parse(text) as Json;
    return isWithinDepth(args, deepestArguments) ? args : text;
  } catch {
    return text;
  }
}

export function checkArguments(
  tool: AnswerTool,
  args: Json,
): { args: unknown } | { error: string } {
  if (!isObject(args)) return { error: "The arguments are not a JSON object." };
  const parsed = tool.input.safeParse(args);
  return parsed.success
    ? { args: parsed.data }
    : { error: shorten(describeIssues(parsed.error), longestError) };
}

/** Many models write null for an optional argument that they mean to leave out. */
function withoutNulls(args: Json): Json {
  if (!isObject(args)) return args;
  const given = Object.entries(args).filter(([, value]) => value !== null);
  return Object.fromEntries(given.map(([key, value]) => [key, withoutNulls(value)]));
}

/** Runs a call that the role allows. A contestant's mistake comes back as a result, for it to mend. */
export async function runTool<View>(
  role: Role<View>,
  call: Call,
  view: View,
): Promise<{ status: "ok" | "rejected"; result: JsonObject }> {
  const reject = (error: string) => ({ status: "rejected" as const, result: { error } });
  const tool = role.tools.find(({ name }) => name === call.name);
  if (!tool) {
    const names = [...role.tools, role.answer].map(({ name }) => name).join(", ");
    return reject(`You have no tool "${shorten(call.name, 64)}". Yours are: ${names}.`);
  }
  const checked = checkArguments(tool, withoutNulls(call.args));
  if ("error" in checked) return reject(checked.error);
  try {
    return { status: "ok", result: await tool.run(checked.args, view) };
  } catch (error) {
    if (error instanceof ToolError) return reject(shorten(error.message, longestError));
    throw error;
  }
}
