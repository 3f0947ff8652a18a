import type { Command } from "commander";
import type { Config } from "../config/schema.js";
import { commonOptions, flagOf, type RunRequest } from "../engine/plan/options.js";
import { findSuite } from "../engine/plan/suite.js";
import { UserError } from "../support/errors.js";
import type { JobOptions } from "../support/log.js";
import { action, type Output } from "../terminal/action.js";
import { positiveInteger } from "../terminal/flag-values.js";
import { flagsOf } from "../terminal/option-flags.js";
import type { DefinedTrack } from "../tracks/define-track.js";
import { trackOfSuite, tracks } from "../tracks.js";

type Flags = Pick<RunRequest, "suite"> & { track?: string };
type RunFlags = { run?: string[]; best?: number };

export function addAuditCommand(program: Command): void {
  const command = program
    .command("audit")
    .description(
      "say whether a data set can tell contestants apart: its floors, ceiling and shortcuts",
    )
    .option(
      "--track <track>",
      `default: the one that the other flags belong to, else ${tracks.names()[0]}`,
    )
    .option(
      "--run <runs...>",
      "instead, list the cases in which the best contestants all disagree with the label",
    )
    .option(
      "--best <n>",
      "with --run: how many contestants must disagree, at most (default: 3)",
      positiveInteger,
    );
  const dataOptions = tracks
    .all()
    .flatMap((track) =>
      Object.entries(track.options).filter(([key]) => track.dataOptions.includes(key)),
    );
  const options = {
    suite: commonOptions.suite.describe("audit a standard suite"),
    ...Object.fromEntries(dataOptions),
  };
  for (const flag of flagsOf(options)) command.addOption(flag);

  command.action(
    action<Flags & RunFlags>(async ({ flags: { run, best, ...flags }, config, job }) => {
      if (run && Object.keys(flags).length > 0)
        throw new UserError("A run has its own data: give --run alone.");
      if (run) return auditLabels(config, run, best, job);
      if (best !== undefined)
        throw new UserError("--best chooses among a run's contestants: give --run too.");
      const { track: named, ...request } = flags;
      const track = named === undefined ? trackOfRequest(request) : tracks.get(named);
      const foreign = Object.keys(request).find(
        (key) => key !== "suite" && !track.dataOptions.includes(key),
      );
      if (foreign)
        throw new UserError(
          `${flagOf(foreign)} is no flag of the ${track.name} track: name one data set.`,
        );
      if (request.suite === undefined) return track.audit(config, request, job);
      if (Object.keys(request).length > 1)
        throw new UserError("A suite has its own data: give --suite alone.");
      return track.audit(
        config,
        await findSuite(track.suites, request.suite).prepare(config, job),
        job,
      );
    }),
  );
}

async function auditLabels(
  config: Config,
  references: string[],
  best: number | undefined,
  job: JobOptions,
): Promise<Output> {
  const { findRun } = await import("../engine/run/metadata.js");
  const { updateGrades } = await import("../results/play-run.js");
  const { auditRuns } = await import("../results/audit/disputed-cases.js");
  const { renderRunAudit } = await import("../results/audit/render.js");
  const runs = references.map((reference) => findRun(config, reference));
  await updateGrades(tracks, config, runs, job);
  const audit = await auditRuns(tracks.get(runs[0]?.metadata.track ?? ""), runs, best);
  return { json: audit, text: renderRunAudit(audit) };
}

function trackOfRequest({ suite, ...data }: Flags): DefinedTrack {
  const all = tracks.all();
  if (suite !== undefined) return trackOfSuite(suite);
  const keys = Object.keys(data);
  return (
    all.find(({ dataOptions }) => keys.every((key) => dataOptions.includes(key))) ??
    (all[0] as DefinedTrack)
  );
}
