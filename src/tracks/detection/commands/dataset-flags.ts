import type { Command } from "commander";

export function withDatasetFlags(command: Command): Command {
  return command
    .option("--dataset-hash <hash>", "an index, by its hash or a unique prefix")
    .option(
      "--dataset <name|path>",
      "a data set from the config, or flow files, indexed if need be (default: sample)",
    );
}
