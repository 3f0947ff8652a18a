import { join, resolve } from "node:path";
import type { Config } from "../../../config/schema.js";
import {
  openRun,
  plannedCases,
  runFiles,
  runFormatVersion,
  type StoredRun,
  saveMetadata,
} from "../../../engine/run/metadata.js";
import { withRunLock } from "../../../engine/run/run-lock.js";
import { deriveResults } from "../../../results/derive.js";
import type { RunResult } from "../../../results/play-run.js";
import type { Track } from "../../../results/track.js";
import { readCaveats, storeCaveats } from "../../../support/caveats.js";
import { UserError } from "../../../support/errors.js";
import { writeJson } from "../../../support/files.js";
import type { JobOptions } from "../../../support/log.js";
import { counted } from "../../../support/text.js";
import { indexOfRun } from "../data.js";
import { describeLabelling } from "../indexing/describe-index.js";
import { ruleWarnings } from "../indexing/labels/apply-rules.js";
import { relabelIndex } from "../indexing/labels/relabel-index.js";
import type { StoredIndex } from "../truth/manifest.js";
import { countUnlabelledUnits } from "../truth/unit-labels.js";

async function requireScorable(
  { path }: StoredIndex,
  run: StoredRun,
  rulesFile: string,
): Promise<void> {
  const lost = await countUnlabelledUnits(path, plannedCases(run));
  if (lost === 0) return;
  throw new UserError(
    `${rulesFile} would leave ${counted(lost, "unit")} of this run without a label to grade by: call those flows benign or malicious. The run is unchanged.`,
  );
}

function relabellingCaveat({ metadata }: StoredRun): string {
  const sample =
    metadata.mode === "all"
      ? ""
      : " Its sample was drawn by the earlier labels, and may miss attacks.";
  const hasOracle = metadata.contestants.some(({ kind }) => kind === "oracle");
  const oracle = hasOracle ? " The oracle knew only the earlier labels, so it is no ceiling." : "";
  return `Run ${metadata.run_id} was graded by labels that were given after it was played.${sample}${oracle}`;
}

/**
 * Grades a run again, with no call, by the labels that it was played under and a file of rules on top. The rules of
 * an earlier relabelling are dropped, so a file with no rules restores the first grades.
 */
export async function relabelRun(
  track: Track,
  config: Config,
  stored: StoredRun,
  rulesFile: string,
  job: JobOptions = {},
): Promise<RunResult> {
  return withRunLock(stored.dir, async () => {
    const { played_on, ...current } = openRun(stored.dir).metadata;
    const played = { dir: stored.dir, metadata: { ...current, ...played_on } };
    const { labelling, ...index } = await relabelIndex(
      config,
      await indexOfRun(config, played),
      rulesFile,
      job,
    );
    const { manifest } = index;
    job.log?.info(describeLabelling(labelling));
    for (const warning of ruleWarnings(labelling, manifest.timezone)) job.log?.warn(warning);
    await requireScorable(index, played, rulesFile);

    const { dataset_hash, data_path, caveats, caveat_kinds, suite, request } = played.metadata;
    const changes = manifest.dataset_hash !== dataset_hash && {
      dataset_hash: manifest.dataset_hash,
      data_path: resolve(index.path),
      ...storeCaveats([
        ...readCaveats(manifest),
        { kind: "labels", text: relabellingCaveat(played) },
      ]),
      // Scores by other labels are not the suite's.
      suite: undefined,
      request: Object.fromEntries(Object.entries(request).filter(([key]) => key !== "suite")),
      played_on: { dataset_hash, data_path, caveats, caveat_kinds, suite, request },
    };
    const run = { dir: played.dir, metadata: { ...played.metadata, ...changes } };
    const link = { dataset_hash: manifest.dataset_hash, path: run.metadata.data_path, manifest };
    writeJson(join(run.dir, runFiles.dataManifest), { format_version: runFormatVersion, ...link });
    saveMetadata(run);
    return { ...run, summary: await deriveResults(track, config, run, job) };
  });
}
