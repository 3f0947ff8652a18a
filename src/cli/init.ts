import type { Command } from "commander";
import { counted } from "../support/text.js";
import { action } from "../terminal/action.js";

export function addInitCommand(program: Command): void {
  program
    .command("init")
    .description(
      "write an editable config/ with the settings, prices and prompts; never overwrites",
    )
    .action(
      action(async () => {
        const { initConfig } = await import("../config/init-config.js");
        const { written, kept } = initConfig();
        const keptNote =
          kept.length > 0 ? `, and kept ${counted(kept.length, "file")} that you had` : "";
        return {
          json: { written, kept },
          text: `Wrote ${counted(written.length, "file")} in config/${keptNote}.\nEdit config/benchmark_config.yaml; commands run in this folder read it.`,
        };
      }),
    );
}
