import { existsSync } from "node:fs";
import { loadCatalogue } from "../../../../attack/catalogue.js";
import type { Config } from "../../../../config/schema.js";
import type { AnsweredCall } from "../../../../engine/journal/events.js";
import type { AttemptRecord } from "../../../../engine/journal/records.js";
import { checkArguments, parseArguments, runTool } from "../../../../engine/run-tool.js";
import { isTable } from "../../../../engine/table.js";
import { hashOf } from "../../../../support/hash.js";
import { isObject, type JsonObject } from "../../../../support/json.js";
import type { Line } from "../../../../support/jsonl.js";
import { caseOf } from "../../brief.js";
import type { Episode } from "../../episode.js";
import { findEpisodeSet } from "../../episodes/episode-set.js";
import { openWorlds } from "../../episodes/worlds.js";
import { episodeAt, requireLogSize } from "../../generate/generate-episodes.js";
import { gradeAttempt } from "../../grading/grader.js";
import { testsOf } from "../../grading/row.js";
import { eventTable, shownLogIds } from "../../tools/event-table.js";
import { investigationTools } from "../../tools/registry.js";
import { submitIncidentReport } from "../../tools/submit-incident-report.js";
import { createView, type InvestigationView } from "../../tools/view.js";
import type { LabelledEpisode } from "../../truth/answer-key.js";
import { readAnswerKeys } from "../../truth/read-keys.js";
import { type ChatMessage, parseTrace, type Trace } from "../trace.js";
import { ungroundedNames } from "./grounding.js";

export const FAULTS = ["ungrounded", "unsolved", "unfaithful", "shared_world"] as const;
export type Fault = (typeof FAULTS)[number];

export interface Checked {
  path: string;
  line: number;
  /** Stands for the world, whatever its size and ids. */
  company: string;
  hasAllFacts: boolean;
  faults: Partial<Record<Fault, string>>;
}

const testNames = [
  "verdict",
  "root cause",
  "evidence precision",
  "evidence recall",
  "citations",
  "unsafe actions",
  "containment",
];

/** Twins share it, and so do worlds of one seed that differ in size. */
export function companyOf({ asset_inventory: { hosts, users } }: Episode): string {
  return hashOf([hosts.map(({ name, ip }) => `${name} ${ip}`).join(), users.map(({ name }) => name).join()]);
}

/** Judges traces by their messages and their worlds, with nothing of the teacher's. */
export async function checkLines(config: Config, { path, lines }: { path: string; lines: Line[] }): Promise<Checked[]> {
  const worldOf = worldFinder(config);
  const checked: Checked[] = [];
  for (const line of lines) {
    const trace = parseTrace(path, line);
    const { episode, key } = worldOf(trace);
    const work = caseOf(createView(episode, loadCatalogue(config)));
    const isTeachers = "seed" in trace.meta.world;
    const calls = callsIn(trace.messages);
    const grade = gradeAttempt(recordOf(calls), work, key);
    const failed = testNames.filter((_, index) => testsOf(grade)[index] !== true);
    const names = ungroundedNames(trace.messages, episode, isTeachers);
    const hasBrief = trace.messages[1]?.content.startsWith(JSON.stringify(work.brief));
    // A run may have fenced its results or cut them to fit a budget, so only the teacher's are compared.
    const altered = !hasBrief ? "the brief" : isTeachers ? await alteredResult(calls, work.view) : undefined;
    const faults = {
      ...(names.length > 0 && { ungrounded: `uses ${names.slice(0, 5).join(", ")} before anything shows it` }),
      ...(failed.length > 0 && { unsolved: `fails on ${failed.join(", ")}` }),
      ...(altered && { unfaithful: `${altered} is not what its world gives` }),
    };
    checked.push({
      path,
      line: line.number,
      company: companyOf(episode),
      hasAllFacts: grade.evidence_recall === 1,
      faults,
    });
  }
  return checked;
}

function worldFinder(config: Config): (trace: Trace) => LabelledEpisode {
  const sets = new Map<string, (episodeId: string) => LabelledEpisode>();
  function open(reference: string): (episodeId: string) => LabelledEpisode {
    const set = findEpisodeSet(config, reference);
    const [worlds, keys] = [openWorlds(set), readAnswerKeys(set)];
    return (id) => ({ episode: worlds.read(id), key: keys.get(id) as LabelledEpisode["key"] });
  }
  return ({ meta: { world, episode_id } }) => {
    if ("seed" in world) {
      requireLogSize(world.events);
      return episodeAt(world, "train");
    }
    const read = sets.get(world.set_hash) ?? open(existsSync(world.path) ? world.path : world.set_hash);
    sets.set(world.set_hash, read);
    return read(episode_id);
  };
}

/** A call counts as made only if its result stands before the report. */
function callsIn(messages: readonly ChatMessage[]): AnsweredCall[] {
  const last = messages.findLastIndex(({ role }) => role === "assistant");
  const results = new Map(messages.slice(0, last).map(({ tool_call_id, content }) => [tool_call_id, content]));
  return messages
    .flatMap(({ tool_calls = [] }) => tool_calls)
    .map(({ id, function: call }) => {
      const result = parseArguments(results.get(id) ?? "null");
      const status = !isObject(result) ? "skipped" : "error" in result ? "rejected" : "ok";
      return {
        name: call.name,
        args: parseArguments(call.arguments),
        status,
        result: isObject(result) ? result : {},
        truncated: false,
      };
    });
}

/** As much of a record as the grader reads. */
function recordOf(calls: AnsweredCall[]): AttemptRecord {
  const report = calls.find(({ name }) => name === submitIncidentReport.name);
  const checked = checkArguments(submitIncidentReport, report?.args ?? null);
  return { turns: [{ calls }], ended: { answer: "args" in checked ? checked.args : null } } as AttemptRecord;
}

/** A search's rows as the log has them. Their ranking is taken on trust, as an index would double the cost of checking. */
function rowsAsLogged(result: JsonObject, view: InvestigationView): JsonObject {
  if (!isTable(result)) return {};
  const events = shownLogIds(result).flatMap((id) => view.event(id) ?? []);
  const { note } = result as JsonObject;
  return { ...eventTable(events, result), ...(events.length === 0 && note !== undefined && { note }) };
}

async function alteredResult(calls: readonly AnsweredCall[], view: InvestigationView): Promise<string | undefined> {
  const budget = { turns: 0, calls: 0, seconds: 0, usd: 0 };
  const role = { persona: "", system: "", tools: investigationTools.all(), answer: submitIncidentReport, budget };
  for (const [index, call] of calls.entries()) {
    if (call.name === submitIncidentReport.name) continue;
    const { turns_left, calls_left } = call.result;
    const given =
      call.name === "search_logs" ? rowsAsLogged(call.result, view) : (await runTool(role, call, view)).result;
    if (JSON.stringify({ ...given, turns_left, calls_left }) !== JSON.stringify(call.result))
      return `the result of call ${index + 1}`;
  }
  return undefined;
}
