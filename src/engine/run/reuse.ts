import { existsSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { UserError } from "../../support/errors.js";
import { readText, writeWhole } from "../../support/files.js";
import { stableJson } from "../../support/json.js";
import { agentSettings, type ContestantInfo } from "../contestant.js";
import { readJournal } from "../journal/journal-file.js";
import { type AttemptRecord, finalRecords } from "../journal/records.js";
import { type Limit, limits, settingOf } from "../limit-settings.js";
import { openRun, type RunMetadata, runFiles, type StoredRun } from "./metadata.js";
import type { Task } from "./tasks.js";

/** Lists a run's sources, a folder a line, until it has taken all from them. A crash meanwhile then costs nothing. */
const pendingFile = ".reuse";

export function notePendingSources({ dir }: StoredRun, sources: readonly StoredRun[]): void {
  if (sources.length > 0)
    writeWhole(join(dir, pendingFile), sources.map((source) => resolve(source.dir)).join("\n"));
}

export function clearPendingSources({ dir }: StoredRun): void {
  rmSync(join(dir, pendingFile), { force: true });
}

export function pendingSources({ dir }: StoredRun): StoredRun[] {
  const path = join(dir, pendingFile);
  if (!existsSync(path)) return [];
  return readText(path)
    .split("\n")
    .map((source) => {
      if (existsSync(join(source, runFiles.metadata))) return openRun(source);
      throw new UserError(
        `The run in ${dir} was taking over attempts from ${source}, which is gone: put it back, or delete ${path} to play them again.`,
      );
    });
}

/** Why a contestant that a source has too must play everything again. Null if it needn't. */
export function whyNotReusable(
  source: RunMetadata,
  now: RunMetadata,
  contestant: ContestantInfo,
): string | null {
  const { id, identity } = contestant;
  const then = source.contestants.find((other) => other.id === id);
  if (!then) return null;
  const parts = Object.keys(identity) as (keyof typeof identity)[];
  const differing = [
    ...(source.dataset_hash === now.dataset_hash ? [] : ["data"]),
    ...(source.ablation === now.ablation ? [] : ["ablations"]),
    ...(stableJson(source.case_settings) === stableJson(now.case_settings)
      ? []
      : ["cases' settings"]),
    ...parts.filter((part) => then.identity[part] !== identity[part]),
  ];
  if (differing.length === 0) return null;
  const cause = `The attempts of ${id} can't be taken over from ${source.run_id}, as the ${differing.join(" and ")} differ.`;
  const former = formerLimits(then, contestant);
  return former.length === 0 ? cause : `${cause} That run had ${former.join(", ")}.`;
}

/** The defaults of these change between releases, so a user may have no other way to know what to set. */
function formerLimits(then: ContestantInfo, now: ContestantInfo): string[] {
  const valuesOf = (contestant: ContestantInfo): Partial<Record<Limit, unknown>> => ({
    wall_clock: contestant.budget.seconds / contestant.budget_multiplier,
    cost: contestant.budget.usd,
    output_tokens: agentSettings(contestant).max_output_tokens,
  });
  const [before, today] = [valuesOf(then), valuesOf(now)];
  return limits
    .filter((limit) => before[limit] !== undefined && before[limit] !== today[limit])
    .map((limit) => `${settingOf(limit, then)}: ${before[limit]}`);
}

/** The finished attempts of other runs that are, by their fingerprints, the same as tasks of this one. */
export async function* reusableRecords<View>(
  sources: readonly StoredRun[],
  tasks: Iterable<Task<View>>,
): AsyncGenerator<AttemptRecord> {
  if (sources.length === 0) return;
  const wanted = new Set(Array.from(tasks, (task) => task.label.fingerprint));
  for (const { dir, metadata } of sources) {
    for await (const record of finalRecords(readJournal(join(dir, runFiles.journal)))) {
      if (record.ended.outcome === "error" || !wanted.delete(record.started.fingerprint)) continue;
      const started = { reused_from: metadata.run_id, ...record.started };
      yield { ...record, started, events: [started, ...record.events.slice(1)] };
    }
  }
}
