import { Command, CommanderError, Option } from "commander";
import { loadConfig } from "../configure.js";
import { IncompleteError, messageOf, UserError } from "../support/errors.js";
import { fileFault } from "../support/files.js";
import { packageVersion } from "../support/package-files.js";
import { provideConfig } from "../terminal/action.js";
import { exitCodes } from "../terminal/exit-codes.js";
import { createLog, logLevels } from "../terminal/log.js";
import { addCommands } from "./commands.js";

export function createProgram(): Command {
  const program = new Command("socbench")
    .description(
      "Benchmark LLM agents and detectors on the same security work. Start with: socbench demo",
    )
    .version(packageVersion())
    .option(
      "--config <file>",
      "YAML to overlay on the defaults (default: config/benchmark_config.yaml, if there)",
    )
    .option("--json", "print one JSON document on stdout")
    .addOption(
      new Option("--log-level <level>", `${logLevels.join(", ")} (default: info)`).argParser(
        (level) => level.toLowerCase(),
      ),
    )
    .addOption(
      new Option("--log-format <format>", "how logs are written to stderr").choices([
        "text",
        "human",
        "json",
      ]),
    )
    .configureHelp({ showGlobalOptions: true })
    .exitOverride();
  addCommands(program);
  return program;
}

/** Runs a command line and gives its exit code. */
export async function runProgram(argv: string[]): Promise<number> {
  const early = new Command().option("--config [file]").option("--log-format [format]");
  early.parseOptions(argv.slice(2));
  const { config: file, logFormat } = early.opts();
  const config = withStdoutDiverted(() => loadConfig(typeof file === "string" ? file : undefined));
  // Help is given whatever the config holds. A command that needs it reports the fault.
  const configFault = await config.then(
    () => undefined,
    (error: unknown) => error,
  );
  try {
    const program = createProgram();
    provideConfig(program, config);
    // The command may be one that a plugin which failed would have added.
    if (configFault !== undefined) {
      program.on("command:*", () => {
        throw configFault;
      });
    }
    await program.parseAsync(argv);
    return Number(process.exitCode ?? exitCodes.done);
  } catch (error) {
    if (error instanceof CommanderError)
      return error.exitCode === 0 ? exitCodes.done : exitCodes.badInput;
    const [message, exitCode] = explain(error);
    createLog({ logFormat }).error(message);
    return exitCode;
  }
}

/** What a plugin prints as it loads must not get into JSON, or into the MCP protocol. */
async function withStdoutDiverted<Result>(work: () => Promise<Result>): Promise<Result> {
  const { write } = process.stdout;
  process.stdout.write = process.stderr.write.bind(process.stderr);
  try {
    return await work();
  } finally {
    process.stdout.write = write;
  }
}

function explain(error: unknown): [message: string, exitCode: number] {
  if (error instanceof UserError) return [error.message, exitCodes.badInput];
  if (error instanceof IncompleteError) return [error.message, exitCodes.incomplete];
  const fault = fileFault(error);
  if (fault)
    return [
      `Can't use ${(error as NodeJS.ErrnoException).path ?? "a file"}: ${fault}.`,
      exitCodes.badInput,
    ];
  return [
    `This is a bug in socbench; please report it.\n${(error as Error).stack ?? messageOf(error)}`,
    exitCodes.bug,
  ];
}
