import type { Command } from "commander";
import type { Config } from "../config/schema.js";
import type { JobOptions } from "../support/log.js";
import { printable } from "../support/text.js";
import { type CliLog, createLog, type LogFlags } from "./log.js";
import { createProgress } from "./progress.js";

interface GlobalFlags extends LogFlags {
  config?: string;
  json?: boolean;
}

export interface Invocation<Flags> {
  /** The command's own. */
  flags: Flags;
  globals: GlobalFlags;
  /** The command's positional arguments. */
  operands: string[];
  config: Config;
  /** To hand to the library's long jobs. */
  job: JobOptions & { log: CliLog };
}

export interface Output {
  /** What `--json` prints. */
  json: unknown;
  text: string;
  /** Prints the JSON also when stdout is not a terminal, and the text on stderr. */
  jsonWhenPiped?: boolean;
  exitCode?: number;
}

const configs = new WeakMap<Command, Promise<Config>>();

/** The config is loaded before the program is built, since its plugins can add commands. */
export function provideConfig(program: Command, config: Promise<Config>): void {
  configs.set(program, config);
}

function configOf(command: Command): Promise<Config> {
  const config = configs.get(command) ?? (command.parent && configOf(command.parent));
  if (!config) throw new Error("The program was given no config.");
  return config;
}

/** Gives a command its configuration, log and progress bar, and prints what it returns. */
export function action<Flags>(
  work: (invocation: Invocation<Flags>) => Promise<Output>,
): (this: Command) => Promise<void> {
  return async function () {
    const globals = this.optsWithGlobals<GlobalFlags>();
    const log = createLog(globals);
    const config = await configOf(this);
    const progress = await createProgress(log);
    const job = { log, onProgress: progress.update };
    const output = await work({
      flags: this.opts() as Flags,
      globals,
      operands: this.args,
      config,
      job,
    }).finally(progress.stop);

    const piped = output.jsonWhenPiped === true && !process.stdout.isTTY;
    if (piped && !globals.json) log.info(output.text);
    process.stdout.write(
      `${globals.json || piped ? JSON.stringify(output.json, null, 2) : printable(output.text)}\n`,
    );
    process.exitCode = output.exitCode;
  };
}
