import { UserError } from "../support/errors.js";
import type { Logger } from "../support/log.js";
import { printable } from "../support/text.js";

export const logLevels = ["debug", "info", "warning", "error"] as const;
type Level = (typeof logLevels)[number];

export interface LogFlags {
  logLevel?: string;
  logFormat?: string;
}

export interface CliLog extends Logger {
  error(message: string): void;
  /** Whether stderr is a person's terminal, where a progress bar is welcome. */
  interactive: boolean;
}

export function createLog({ logLevel = "info", logFormat }: LogFlags): CliLog {
  const threshold = logLevels.indexOf((logLevel === "warn" ? "warning" : logLevel) as Level);
  if (threshold < 0)
    throw new UserError(`Unknown --log-level "${logLevel}": choose from ${logLevels.join(", ")}.`);
  const interactive =
    process.stderr.isTTY && logFormat !== "json" && threshold <= logLevels.indexOf("info");

  const at = (level: Level) => (message: string) => {
    if (logLevels.indexOf(level) < threshold) return;
    const line =
      logFormat === "json"
        ? JSON.stringify({ time: new Date().toISOString(), level, message })
        : printable(level === "info" ? message : `${level}: ${message}`);
    // Wipes a progress bar from the line; the bar draws itself again below.
    process.stderr.write(`${interactive ? "\r\x1b[K" : ""}${line}\n`);
  };
  return {
    debug: at("debug"),
    info: at("info"),
    warn: at("warning"),
    error: at("error"),
    interactive,
  };
}
