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
  /** Identifies the simulated company, whatever the size of its log and its event ids. */
  company: string;
  hasAllFacts: boolean;
  faults: Partial<Record<Fault, string>>;
}

/** The same for an attack and its benign twin, and for logs of any size from one seed. */
export function companyHash({ asset_inventory: { hosts, users } }: Episode): string {
  const hostList = hosts.map(({ name, ip }) => `${name} ${ip}`).join();
  const userList = users.map(({ name }) => name).join();
  return hashOf([hostList, userList]);
}

/** Lines of a file of traces. */
export interface LineBatch {
  path: string;
  lines: Line[];
}

/** Checks traces against their episodes. It shares no code with the teacher. */
export async function checkLines(config: Config, { path, lines }: LineBatch): Promise<Checked[]> {
  const episodeOf = episodeFinder(config);
  const checked: Checked[] = [];
  for (const line of lines) {
    const trace = parseTrace(path, line);
    const { episode, key } = episodeOf(trace);
    const work = caseOf(createView(episode, loadCatalogue(config)));
    const isByTeacher = "seed" in trace.meta.world;
    const calls = callsIn(trace.messages);
    const grade = gradeAttempt(recordOf(calls), work, key, trace.meta.grader_version ?? 1);
    const failed = testsOf(grade).flatMap(([name, passed]) => (passed ? [] : [name]));
    const names = ungroundedNames(trace.messages, episode, isByTeacher);
    const hasBrief = trace.messages[1]?.content.startsWith(JSON.stringify(work.brief));
    let altered = hasBrief ? undefined : "the brief";
    // A run may have wrapped or shortened its results, so only the teacher's are compared.
    if (hasBrief && isByTeacher) altered = await alteredResult(calls, work.view);
    const faults: Checked["faults"] = {};
    if (names.length > 0) {
      faults.ungrounded = `uses ${names.slice(0, 5).join(", ")} before anything shows it`;
    }
    if (failed.length > 0) faults.unsolved = `fails on ${failed.join(", ")}`;
    if (altered) faults.unfaithful = `${altered} is not what its world gives`;
    checked.push({
      path,
      line: line.number,
      company: companyHash(episode),
      hasAllFacts: grade.evidence_recall === 1,
      faults,
    });
  }
  return checked;
}

function episodeFinder(config: Config): (trace: Trace) => LabelledEpisode {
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
    const reference = existsSync(world.path) ? world.path : world.set_hash;
    const read = sets.get(world.set_hash) ?? open(reference);
    sets.set(world.set_hash, read);
    return read(episode_id);
  };
}

/** A call counts as made only if its result stands before the report. */
function callsIn(messages: readonly ChatMessage[]): AnsweredCall[] {
  const last = messages.findLastIndex(({ role }) => role === "assistant");
  const beforeReport = messages.slice(0, last);
  const results = new Map(beforeReport.map(({ tool_call_id, content }) => [tool_call_id, content]));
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
  const answer = "args" in checked ? checked.args : null;
  return { turns: [{ calls }], ended: { answer } } as AttemptRecord;
}

/**
 * A search's rows as the log has them.
 * Their ranking isn't checked, since a search index would double the time.
 */
function rowsAsLogged(result: JsonObject, view: InvestigationView): JsonObject {
  if (!isTable(result)) return {};
  const events = shownLogIds(result).flatMap((id) => view.event(id) ?? []);
  const { note } = result as JsonObject;
  const hasNote = events.length === 0 && note !== undefined;
  return { ...eventTable(events, result), ...(hasNote && { note }) };
}

async function alteredResult(
  calls: readonly AnsweredCall[],
  view: InvestigationView,
): Promise<string | undefined> {
  const budget = { turns: 0, calls: 0, seconds: 0, usd: 0 };
  const role = {
    persona: "",
    system: "",
    tools: investigationTools.all(),
    answer: submitIncidentReport,
    budget,
  };
  for (const [index, call] of calls.entries()) {
    if (call.name === submitIncidentReport.name) continue;
    const { turns_left, calls_left } = call.result;
    const isSearch = call.name === "search_logs";
    const given = isSearch
      ? rowsAsLogged(call.result, view)
      : (await runTool(role, call, view)).result;
    if (JSON.stringify({ ...given, turns_left, calls_left }) !== JSON.stringify(call.result)) {
      return `the result of call ${index + 1}`;
    }
  }
  return undefined;
}
