import { Writable } from "node:stream";
import { type Command, Option } from "commander";
import type { Config } from "../config/schema.js";
import { UserError } from "../support/errors.js";
import { action, type Invocation, type Output } from "../terminal/action.js";
import { list, portNumber } from "../terminal/flag-values.js";
import { trackOfSuite, tracks } from "../tracks.js";
import type { PlayFlags } from "./play.js";

type ServeFlags = PlayFlags & { track?: string; port?: number; host?: string };

/** A client is one process on one machine. */
const unservedFlags = ["--queue"];

/** It takes its flags from the tracks' own commands, so it is added after them. */
export function addServeCommand(program: Command): void {
  const command = program
    .command("serve")
    .description("let an MCP client play any track, over stdio or HTTP, and leave an ordinary run")
    .option("--name <name>", "the client's name in tables (default: client)")
    .addOption(
      new Option(
        "--track <track>",
        `default: the one that the other flags belong to, else ${tracks.names()[0]}`,
      ).choices(tracks.names()),
    )
    .option(
      "--both-twins",
      "give the client both cases of each look-alike pair (default: one, picked at random)",
    )
    .option(
      "--port <port>",
      "serve Streamable HTTP at /mcp instead of stdio; 0 takes a free port",
      portNumber,
    )
    .option(
      "--host <address>",
      "the interface for --port; any but 127.0.0.1 needs SOCBENCH_SERVE_TOKEN",
    );
  const flagsOfTrack = new Map(
    tracks
      .all()
      .map((track) => [
        track.name,
        program.commands.find((other) => other.name() === track.command)?.options ?? [],
      ]),
  );
  command.addOption(
    new Option("--providers <names>", "providers to play beside the client").argParser(list),
  );
  for (const option of [...flagsOfTrack.values()].flat())
    if (
      !unservedFlags.includes(option.long ?? "") &&
      !command.options.some(({ long }) => long === option.long)
    )
      command.addOption(option);

  command.action(function (this: Command) {
    const { port, dryRun } = this.opts<ServeFlags>();
    const protocol = port === undefined && !dryRun ? claimStdout() : process.stdout;
    return action<ServeFlags>((invocation) => serve(invocation, flagsOfTrack, protocol)).call(this);
  });
}

/** Keeps stdout for the protocol. Whatever else is printed, by a plugin too, goes to stderr. */
function claimStdout(): Writable {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  return new Writable({ write: (chunk, _encoding, done) => void write(chunk, () => done()) });
}

async function serve(
  invocation: Invocation<ServeFlags>,
  flagsOfTrack: ReadonlyMap<string, readonly Option[]>,
  protocol: Writable,
): Promise<Output> {
  const { track: _track, port, host, ...flags } = invocation.flags;
  if (host !== undefined && port === undefined)
    throw new UserError("--host goes with --port: give both, or neither.");
  const { play } = await import("./play.js");
  const { openRunServer, unservedTrack } = await import("../serve/mcp/run-server.js");
  const track = tracks.get(await chooseTrack(invocation.flags, invocation.config, flagsOfTrack));
  if (flags.dryRun) return play(unservedTrack(track), { ...invocation, flags });

  const { log } = invocation.job;
  const token = process.env.SOCBENCH_SERVE_TOKEN?.trim() || undefined;
  const transport =
    port === undefined ? { input: process.stdin, output: protocol } : { port, host, token };
  const server = await openRunServer(track, transport, log);
  try {
    log.info(`Serving the ${track.name} track ${server.url ? `at ${server.url}` : "over stdio"}`);
    const output = await play(server.track, { ...invocation, flags });
    // Neither scores nor the run's folder: both lead to labels.
    const { run_id, complete } = output.json as { run_id: string; complete: boolean };
    await server.finish({ run_id, complete });
    return output;
  } finally {
    await server.close();
  }
}

async function chooseTrack(
  flags: ServeFlags,
  config: Config,
  flagsOfTrack: ReadonlyMap<string, readonly Option[]>,
): Promise<string> {
  if (flags.resume !== undefined)
    return (await import("../engine/run/metadata.js")).findRun(config, flags.resume).metadata.track;
  const given = [...flagsOfTrack.values()]
    .flat()
    .filter((option) => option.attributeName() in flags);
  const foreignTo = (track: string): Option | undefined =>
    given.find(({ long }) => !flagsOfTrack.get(track)?.some((own) => own.long === long));
  const track =
    flags.track ??
    (flags.suite === undefined ? undefined : trackOfSuite(flags.suite).name) ??
    config.agent.personas[flags.personas?.[0] ?? ""]?.track ??
    [...flagsOfTrack.keys()].find((one) => !foreignTo(one)) ??
    (tracks.names()[0] as string);
  const foreign = foreignTo(track);
  if (foreign)
    throw new UserError(
      `${foreign.long} is no flag of the ${track} track: give one track's flags only.`,
    );
  return track;
}
