import type { Command } from "commander";
import { action } from "./action.js";
import { integer } from "./flag-values.js";

export function addAggregateCommand(program: Command): void {
  program
    .command("aggregate")
    .description("set the latest run of each ablation against main, and write ablation_summary.json")
    .requiredOption("--dataset-hash <hash>", "the runs' data set, or a unique prefix of its hash")
    .option("--seed <n>", "the runs' sample seed (default: sampling.sample_seed)", integer)
    .action(
      action<{ datasetHash: string; seed?: number }>(async ({ flags, config }) => {
        const [{ aggregateAblations }, { renderAblations }] = await Promise.all([
          import("../tracks/detection/analysis/aggregate.js"),
          import("../tracks/detection/analysis/render-ablations.js"),
        ]);
        const { path, summary } = await aggregateAblations(config, flags.datasetHash, flags.seed);
        return { json: { path, ...summary }, text: renderAblations(path, summary), jsonWhenPiped: true };
      }),
    );
}
