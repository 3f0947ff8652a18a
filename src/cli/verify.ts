import type { Command } from "commander";
import { action } from "../terminal/action.js";
import { exitCodes } from "../terminal/exit-codes.js";

export function addVerifyCommand(program: Command): void {
  program
    .command("verify")
    .description("replay a bundle against the data and grade it again; exits 4 on any difference")
    .argument("<bundle>", 'a zip file or a folder from "socbench export"')
    .option("--data <path>", "the data that it was played on, if that isn't stored here")
    .option(
      "--mirror <dir|url>",
      "where to fetch a suite's public files from, if they aren't in the cache",
    )
    .action(
      action<{ data?: string; mirror?: string }>(
        async ({ flags, operands: [path = ""], config, job }) => {
          const { verify } = await import("../sharing.js");
          const { renderVerification } = await import("../results/bundle/verification.js");
          const verification = await verify(config, path, { ...job, ...flags });
          return {
            json: verification,
            text: renderVerification(verification),
            exitCode: verification.verified ? exitCodes.done : exitCodes.gateFailed,
          };
        },
      ),
    );
}
