import type { Command } from "commander";
import { counted } from "../support/text.js";
import { action } from "../terminal/action.js";

export function addExportCommand(program: Command): void {
  program
    .command("export")
    .description("pack a run into a bundle that others can verify and rank")
    .argument("<run>", "a run id, a unique prefix, a folder, or latest")
    .requiredOption("--out <path>", "a name that ends in .zip, or else a folder")
    .option("--mask", "rename every address, in rationales and all other text too")
    .action(
      action<{ out: string; mask?: boolean }>(
        async ({ flags, operands: [reference = ""], config, job }) => {
          const { exportRun } = await import("../sharing.js");
          const bundle = await exportRun(config, reference, flags);
          const { path, run_id, masked, complete, rendering_count } = bundle;
          if (!complete)
            job.log.warn(
              `The run is incomplete, so its bundle won't verify or get a rank: finish it with --resume ${run_id}.`,
            );
          const lines = [
            `Wrote ${path}, with ${counted(rendering_count, "attempt")}. Check it with: socbench verify ${path}`,
            `It holds all that the contestants were shown of the data, ${masked ? "with addresses renamed" : "addresses too: --mask renames them"}.`,
          ];
          return { json: bundle, text: lines.join("\n") };
        },
      ),
    );
}
