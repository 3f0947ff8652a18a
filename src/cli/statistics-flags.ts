import { type Command, InvalidArgumentError } from "commander";
import { UserError } from "../support/errors.js";
import { amount, share } from "../terminal/flag-values.js";
import type { Traffic } from "../tracks/detection/analysis/operating-point.js";

export type StatisticsFlags = Partial<Traffic> & { cluster?: string };

function oneOrMore(text: string): number {
  if (!(Number(text) >= 1)) throw new InvalidArgumentError("Give a number of 1 or more.");
  return amount(text);
}

/** The flags that `leaderboard` and `compare` share. */
export function withStatisticsFlags(command: Command): Command {
  return command
    .option(
      "--cluster <name>",
      "what intervals treat as independent: in detection unit, host (default) or capture",
    )
    .option("--flows-per-day <n>", "also show alerts and cost a day at this volume", oneOrMore)
    .option("--flows-per-unit <n>", "for --flows-per-day (default: the corpus's mean)", oneOrMore)
    .option(
      "--prevalence <p>",
      "for --flows-per-day: the share of units that are positive (default: the corpus's)",
      share,
    );
}

export function trafficOf({
  flowsPerDay,
  flowsPerUnit,
  prevalence,
}: StatisticsFlags): Traffic | undefined {
  if (flowsPerDay !== undefined) return { flowsPerDay, flowsPerUnit, prevalence };
  if (flowsPerUnit === undefined && prevalence === undefined) return undefined;
  throw new UserError(
    "--flows-per-unit and --prevalence describe a day's traffic: give --flows-per-day too.",
  );
}
