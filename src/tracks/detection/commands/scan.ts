import { type Command, Option } from "commander";
import { UserError } from "../../../support/errors.js";
import { action } from "../../../terminal/action.js";
import { exitCodes } from "../../../terminal/exit-codes.js";
import { amount, positiveInteger, share } from "../../../terminal/flag-values.js";
import { untilInterrupted } from "../../../terminal/interrupt.js";
import type { ScanRequest } from "../scan/scan.js";
import { withReadingFlags } from "./reading-flags.js";

type Flags = Omit<ScanRequest, "paths"> & { dataset?: string; outputFormat?: "table" | "jsonl" };

export function addScanCommand(program: Command): void {
  withReadingFlags(
    program.command("scan").description("rank alerts in your own flow files, which need no labels"),
  )
    .option(
      "--dataset <name>",
      'a name under "datasets:" in the config, or sample, in place of paths',
    )
    .option(
      "--detector <name>",
      "encoder, trees, rules, or a trained model as encoder:DIR (default: encoder)",
    )
    .option(
      "--threshold <score>",
      "the score at which a flow is flagged (default: the detector's own)",
      share,
    )
    .option("--top <n>", "how many alerts to give (default: 20)", positiveInteger)
    .addOption(
      new Option(
        "--by <what>",
        "one alert for each source host, or each unit (default: host)",
      ).choices(["host", "unit"]),
    )
    .option(
      "--flows-per-alert <n>",
      "how many flagged flows an alert holds in JSON (default: 50)",
      positiveInteger,
    )
    .addOption(
      new Option("--output-format <format>", "how to print the alerts (default: table)").choices([
        "table",
        "jsonl",
      ]),
    )
    .option(
      "--allowlist <file>",
      "traffic that raises no alert: an address or subnet a line, or a CSV of rules",
    )
    .option("--with-probes", "rank inbound probes from the Internet with the other alerts")
    .option("--explain <provider>", "add a model's account of each alert given, best first")
    .option("--cost-budget-usd <dollars>", "the most that --explain may spend (default: 1)", amount)
    .option(
      "--threads <n>",
      "scoring threads (default: one for each core, up to 8)",
      positiveInteger,
    )
    .action(
      action<Flags>(async ({ flags, globals, operands, config, job }) => {
        const { dataset, outputFormat, ...asked } = flags;
        if (operands.length > 0 === (dataset !== undefined))
          throw new UserError("Name flow files, or give --dataset, but not both.");
        const [{ scan }, { alertLines, describeScan, renderScan }] = await Promise.all([
          import("../scan/scan.js"),
          import("../scan/render.js"),
        ]);
        const source =
          dataset === undefined
            ? { paths: operands }
            : await (await import("../indexing/datasets.js")).datasetRequest(config, dataset);
        const result = await untilInterrupted(job.log, (signal) =>
          scan(config, { ...source, ...asked }, { ...job, signal }),
        );
        if (outputFormat === "jsonl" && !globals.json) job.log.info(describeScan(result));
        return {
          json: result,
          text: outputFormat === "jsonl" ? alertLines(result) : renderScan(result),
          exitCode: result.unexplained_because === null ? exitCodes.done : exitCodes.incomplete,
        };
      }),
    );
}
