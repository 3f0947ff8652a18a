import { basename, dirname, resolve } from "node:path";
import type { Command } from "commander";
import { UserError } from "../support/errors.js";
import { action } from "../terminal/action.js";
import { portNumber } from "../terminal/flag-values.js";

export function addViewCommand(program: Command): void {
  program
    .command("view")
    .description("explore runs in a browser, live too, and try a case yourself")
    .argument(
      "[runs...]",
      "the runs to open: ids, prefixes of them, or latest (default: the list of all)",
    )
    .option(
      "--port <port>",
      "the port on 127.0.0.1; 0 takes a free one (default: 7622, or a free one)",
      portNumber,
    )
    .action(
      action<{ port?: number }>(async ({ flags, operands, config, job: { log } }) => {
        const [{ findRun }, { startExplorer }] = await Promise.all([
          import("../engine/run/metadata.js"),
          import("../serve/explorer/server.js"),
        ]);
        const root = config.paths.runs_root;
        const names = operands.map((reference) => {
          const dir = resolve(findRun(config, reference).dir);
          if (dirname(dir) === resolve(root)) return encodeURIComponent(basename(dir));
          throw new UserError(
            `The explorer shows only the runs in ${root}: copy ${reference} there, or set paths.runs_root.`,
          );
        });
        const explorer = await startExplorer(config, { port: flags.port, log });
        const stop = (): void => {
          process.off("SIGINT", stop).off("SIGTERM", stop);
          void explorer.close();
        };
        process.on("SIGINT", stop).on("SIGTERM", stop);
        const url = `${explorer.url}/${names.length > 0 ? `runs/${names.join(",")}` : ""}`;
        return { json: { url }, text: `The explorer is at ${url}\nPress Ctrl-C to stop it.` };
      }),
    );
}
