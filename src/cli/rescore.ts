import type { Command } from "commander";
import { action } from "./action.js";
import { exitCodes } from "./exit-codes.js";

export function addRescoreCommand(program: Command): void {
  program
    .command("rescore")
    .description("grade a run's journal again and rewrite its results, with no call")
    .argument("<run>", "a run id, a unique prefix, a folder, or latest")
    .option(
      "--labels <file>",
      "grade by these label rules, as for build-index, on top of the labels it was played under",
    )
    .action(
      action<{ labels?: string }>(async ({ operands: [reference = ""], flags: { labels }, config, job }) => {
        const { findRun } = await import("../engine/run/metadata.js");
        const { rescoreRun } = await import("../results/play-run.js");
        const { tracks } = await import("../tracks.js");
        const { runOutput } = await import("./run-output.js");
        const run = findRun(config, reference);
        const track = tracks.get(run.metadata.track);
        const result =
          labels === undefined
            ? await rescoreRun(track, config, run, job)
            : await (await import("../tracks/detection/relabel-run.js")).relabelRun(config, run, labels, job);
        return {
          ...(await runOutput(track, result)),
          jsonWhenPiped: false,
          exitCode: exitCodes.done,
        };
      }),
    );
}
