import type { Command } from "commander";
import { commonOptions, flagOf, type RunRequest } from "../engine/plan/options.js";
import { findSuite } from "../engine/plan/suite.js";
import { UserError } from "../support/errors.js";
import { action } from "../terminal/action.js";
import { flagsOf } from "../terminal/option-flags.js";
import type { DefinedTrack } from "../tracks/define-track.js";
import { trackOfSuite, tracks } from "../tracks.js";

type Flags = Pick<RunRequest, "suite"> & { track?: string };

export function addAuditCommand(program: Command): void {
  const command = program
    .command("audit")
    .description("say whether a data set can tell contestants apart: its floors, ceiling and shortcuts")
    .option("--track <track>", `default: the one that the other flags belong to, else ${tracks.names()[0]}`);
  const dataOptions = tracks
    .all()
    .flatMap((track) => Object.entries(track.options).filter(([key]) => track.dataOptions.includes(key)));
  const options = { suite: commonOptions.suite.describe("audit a standard suite"), ...Object.fromEntries(dataOptions) };
  for (const flag of flagsOf(options)) command.addOption(flag);

  command.action(
    action<Flags>(async ({ flags: { track: named, ...request }, config, job }) => {
      const track = named === undefined ? trackOfRequest(request) : tracks.get(named);
      const foreign = Object.keys(request).find((key) => key !== "suite" && !track.dataOptions.includes(key));
      if (foreign) throw new UserError(`${flagOf(foreign)} is no flag of the ${track.name} track: name one data set.`);
      if (request.suite === undefined) return track.audit(config, request, job);
      if (Object.keys(request).length > 1) throw new UserError("A suite has its own data: give --suite alone.");
      return track.audit(config, await findSuite(track.suites, request.suite).prepare(config, job), job);
    }),
  );
}

function trackOfRequest({ suite, ...data }: Flags): DefinedTrack {
  const all = tracks.all();
  if (suite !== undefined) return trackOfSuite(suite);
  const keys = Object.keys(data);
  return all.find(({ dataOptions }) => keys.every((key) => dataOptions.includes(key))) ?? (all[0] as DefinedTrack);
}
