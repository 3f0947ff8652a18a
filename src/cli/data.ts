import { createInterface } from "node:readline/promises";
import type { Command } from "commander";
import type { ListedSuite } from "../data/list-data.js";
import { UserError } from "../support/errors.js";
import type { Logger } from "../support/log.js";
import { counted } from "../support/text.js";
import { action } from "../terminal/action.js";
import { tracks } from "../tracks.js";

export function addDataCommand(program: Command): void {
  const data = program
    .command("data")
    .description("list and fetch the public data that suites are made of");

  data
    .command("list")
    .description("show each suite, and each source's publisher, size and licence")
    .action(
      action(async ({ config }) => {
        const { listData, renderDataList } = await import("../data/list-data.js");
        const list = listData(config, allSuites());
        return { json: list, text: renderDataList(list) };
      }),
    );

  data
    .command("get")
    .description("fetch public data into the cache, and check every byte; run it again to resume")
    .argument("<name>", 'a suite or a source, from "socbench data list"')
    .option("-y, --yes", "accept the sources' terms without being asked")
    .option("--mirror <dir|url>", "fetch from here, laid out as OWNER/REPOSITORY/COMMIT/PATH")
    .action(
      action<{ yes?: boolean; mirror?: string }>(
        async ({ flags, operands: [name = ""], config, job }) => {
          const { sourcesNamed } = await import("../data/list-data.js");
          const { getSources } = await import("../data/get-data.js");
          const suites = allSuites();
          const confirm = (offer: string): Promise<boolean> =>
            askToFetch(offer, flags.yes, job.log);
          const options = { ...job, mirror: flags.mirror, confirm };
          const fetched = await getSources(config, sourcesNamed(name, suites), options);

          const checked = `${counted(fetched.files, "file")} checked, ${fetched.files_fetched} of them fetched now`;
          const lines = [`${name} is in ${fetched.path}: ${checked}.`];
          const suite = suites.find((candidate) => candidate.name === name);
          if (suite) lines.push(`Play it with: socbench ${suite.command} --suite ${name}`);
          return { json: { name, ...fetched }, text: lines.join("\n") };
        },
      ),
    );
}

function allSuites(): ListedSuite[] {
  return tracks.all().flatMap(({ command, suites }) => {
    return suites.map(({ name, description, sources = [] }) => ({
      name,
      description,
      command,
      sources,
    }));
  });
}

async function askToFetch(offer: string, yes: boolean | undefined, log: Logger): Promise<boolean> {
  if (yes || !process.stdin.isTTY) {
    log.info(offer);
    if (yes) return true;
    throw new UserError(
      "There is no terminal to ask in: give --yes to accept these terms and fetch the files.",
    );
  }
  // Not through the log, whose level could hide what the user is asked to accept.
  process.stderr.write(`${offer}\n\n`);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl-C and Ctrl-D close the terminal without an answer.
  const closed = new Promise<string>((answer) => terminal.once("close", () => answer("no")));
  const asked = terminal.question("Fetch them? [y/N] ").catch(() => "no");
  const answer = await Promise.race([asked, closed]);
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}
