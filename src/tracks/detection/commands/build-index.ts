import { type Command, Option } from "commander";
import { UserError } from "../../../support/errors.js";
import { action } from "../../../terminal/action.js";
import { integer, positiveInteger } from "../../../terminal/flag-values.js";
import type { IndexRequest } from "../indexing/build-index.js";
import { withReadingFlags } from "./reading-flags.js";

type Flags = Omit<IndexRequest, "paths" | "assumeBenign"> & { dataset?: string; assume?: "benign" };

export function addBuildIndexCommand(program: Command): void {
  withReadingFlags(
    program.command("build-index").description("turn flow files into an index that runs can use"),
  )
    .option(
      "--dataset <name>",
      'a name under "datasets:" in the config (default with no path: sample)',
    )
    .option("--rebuild", "write the index again even if it is there")
    .addOption(
      new Option("--assume <label>", "give this label to unlabelled flows").choices(["benign"]),
    )
    .option(
      "--labels <file>",
      "a CSV of rules (src_ip, dst_ip, dst_port, from, to, label, family) that label flows",
    )
    .option(
      "--inject <n>",
      "lay this many synthetic attacks over the real hosts, to measure misses",
      positiveInteger,
    )
    .option("--seed <n>", "chooses the injected attacks (default: 0)", integer)
    .action(
      action<Flags>(async ({ flags, operands, config, job }) => {
        if (operands.length > 0 && flags.dataset !== undefined)
          throw new UserError("Give paths or --dataset, not both.");
        const [{ buildIndex }, { datasetRequest, sampleDataset }, { describeIndex }] =
          await Promise.all([
            import("../indexing/build-index.js"),
            import("../indexing/datasets.js"),
            import("../indexing/describe-index.js"),
          ]);
        const source =
          operands.length > 0
            ? { paths: operands }
            : await datasetRequest(config, flags.dataset ?? sampleDataset);
        const { dataset: _name, assume, ...asked } = flags;
        const given = Object.entries({ ...asked, assumeBenign: assume && true }).filter(
          ([, value]) => value !== undefined,
        );
        const index = await buildIndex(config, { ...source, ...Object.fromEntries(given) }, job);
        const { format_version: _, dataset_hash, ...manifest } = index.manifest;
        return {
          json: { dataset_hash, path: index.path, cached: index.cached, ...manifest },
          text: describeIndex(index),
        };
      }),
    );
}
