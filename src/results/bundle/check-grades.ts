import { join } from "node:path";
import type { Config } from "../../config/schema.js";
import type { StoredRun } from "../../engine/run/metadata.js";
import { writeJson } from "../../support/files.js";
import type { Json } from "../../support/json.js";
import { isObject } from "../../support/json.js";
import { JsonlWriter, readJsonLines } from "../../support/jsonl.js";
import type { JobOptions } from "../../support/log.js";
import { packageVersion } from "../../support/package-files.js";
import { deriveResults } from "../derive.js";
import type { GradedRow } from "../scoreboard.js";
import type { Mask, RecreatedRun } from "../sharing.js";
import type { Track } from "../track.js";
import type { Differences } from "./differences.js";
import { bundleFiles } from "./format.js";
import type { Bundle } from "./open-bundle.js";
import { publicSummary } from "./scrub.js";

export interface Checking {
  track: Track;
  config: Config;
  bundle: Bundle;
  /** The bundle with its mask off, beside this machine's data. */
  run: StoredRun;
  mask: Mask | undefined;
  differences: Differences;
  job: JobOptions;
}

type Hide = <Value>(value: Value) => Value;

/** Grades the journal again, and compares every row and the summary with the bundle's. */
export async function checkGrades(
  { track, config, bundle, run, differences, job }: Checking,
  hidden: Hide,
): Promise<void> {
  const summary = await deriveResults(track, config, run, job);
  for (const name of [bundleFiles.graded, bundleFiles.floors]) {
    const claimed = readJsonLines<GradedRow>(join(bundle.dir, name));
    let line = 1;
    let isInStep = true;
    for await (const row of readJsonLines<GradedRow>(join(run.dir, name))) {
      const { value } = await claimed.next();
      const found = hidden(row);
      isInStep = value?.rendering_id === found.rendering_id;
      if (!isInStep) {
        differences.add(
          "grades",
          `${name}, line ${line}: the row of attempt ${found.rendering_id} is missing.`,
        );
        break;
      }
      // Floors are played as a run is graded, so their time is each machine's own.
      if (name === bundleFiles.floors) found.wall_time_ms = value.wall_time_ms;
      differences.compare("grades", `${name}, line ${line++}`, value, found);
    }
    if (isInStep && !(await claimed.next()).done)
      differences.add("grades", `${name}, line ${line}: the journal has no attempt for this row.`);
    await claimed.return(undefined);
  }
  const found = JSON.parse(JSON.stringify(hidden(publicSummary(summary))));
  // Later releases add figures, which an earlier bundle makes no claim about. Tables take none from its summary.
  const isEarlier = bundle.metadata.socbench_version !== packageVersion();
  differences.compare(
    "grades",
    bundleFiles.summary,
    bundle.summary,
    isEarlier ? withKeysOf(bundle.summary, found) : found,
  );
}

/** Puts today's grades in place of an earlier grader's, in this machine's copy of the bundle, so that tables rank by them. */
export async function regrade(
  { track, config, bundle, run, job }: Checking,
  recreated: RecreatedRun<GradedRow, unknown>,
  hidden: Hide,
): Promise<void> {
  const summary = await deriveResults(
    { ...track, grader: () => recreated.grader() },
    config,
    run,
    job,
  );
  for (const name of [bundleFiles.graded, bundleFiles.floors]) {
    const file = new JsonlWriter(join(bundle.dir, name));
    for await (const row of readJsonLines<GradedRow>(join(run.dir, name))) file.write(hidden(row));
    file.close();
  }
  writeJson(join(bundle.dir, bundleFiles.summary), hidden(publicSummary(summary)));
}

function withKeysOf(model: Json | undefined, value: Json): Json {
  if (!isObject(model) || !isObject(value)) return value;
  const kept = Object.entries(value).filter(([key]) => Object.hasOwn(model, key));
  return Object.fromEntries(kept.map(([key, inner]) => [key, withKeysOf(model[key], inner)]));
}
