import type { Command } from "commander";
import { shorten } from "../../../support/text.js";
import { textTable } from "../../../support/text-table.js";
import { action } from "../../../terminal/action.js";
import { exitCodes } from "../../../terminal/exit-codes.js";
import { withDatasetFlags } from "./dataset-flags.js";

export function addToolsSmokeCommand(program: Command): void {
  withDatasetFlags(
    program
      .command("tools-smoke")
      .description("call each tool on a persona's list once, with no model"),
  )
    .option("--persona <name>", "whose tools to call", "soc_analyst")
    .option(
      "--unit-id <id>",
      "the unit to call them on (default: the one with the most destinations)",
    )
    .action(
      action<{ persona: string }>(async ({ flags, config, job }) => {
        const { smokeTools } = await import("./smoke-tools.js");
        const smoke = await smokeTools(config, flags, job);
        const rows = Object.entries(smoke.tools).map(([name, { ok, result }]) => [
          name,
          ok ? "ok" : "FAILED",
          shorten(JSON.stringify(result), 88),
        ]);
        return {
          json: smoke,
          text: `${smoke.persona} on unit ${smoke.eval_unit_id}\n\n${textTable(["Tool", "Status", "Result"], rows, 3)}`,
          jsonWhenPiped: true,
          exitCode: smoke.ok ? exitCodes.done : exitCodes.gateFailed,
        };
      }),
    );
}
