import type { Command } from "commander";
import { action } from "../terminal/action.js";
import { integer } from "../terminal/flag-values.js";
import { tracks } from "../tracks.js";

export function addAggregateCommand(program: Command): void {
  program
    .command("aggregate")
    .description(
      "set the latest run of each ablation against main, and write ablation_summary.json",
    )
    .requiredOption("--dataset-hash <hash>", "the runs' data set, or a unique prefix of its hash")
    .option("--seed <n>", "the runs' sample seed (default: sampling.sample_seed)", integer)
    .action(
      action<{ datasetHash: string; seed?: number }>(async ({ flags, config }) => {
        const { aggregateRuns } = await import("../results/ablations/aggregate.js");
        const { renderAblations } = await import("../results/ablations/render.js");
        const { path, summary } = await aggregateRuns(
          tracks,
          config,
          flags.datasetHash,
          flags.seed,
        );
        return {
          json: { path, ...summary },
          text: renderAblations(path, summary),
          jsonWhenPiped: true,
        };
      }),
    );
}
