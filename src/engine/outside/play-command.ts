import { randomBytes } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { codeOf, messageOf } from "../../support/errors.js";
import type { Logger } from "../../support/log.js";
import { dollars } from "../../support/text.js";
import type { Attempt } from "../attempt.js";
import type { Account } from "../ledger.js";
import type { ProviderState } from "../provider-state.js";
import { AttemptToolbox } from "./attempt-toolbox.js";
import { openEndpoint, type Refusal } from "./http-endpoint.js";
import { assignmentOf, lastSecond } from "./outside-role.js";
import { type Program, type ProgramExit, startProgram } from "./program.js";
import { lastWords, reportedCost } from "./program-output.js";

const host = "127.0.0.1";
const msToReportCost = 10_000;

const startFaults: Record<string, string> = {
  ENOENT: "there is no such program (no shell is used, so give each argument as an item of its own)",
  EACCES: "it isn't executable",
};

export interface CommandAgent {
  name: string;
  command: readonly string[];
  providerState: ProviderState;
  log: Logger;
  hasComplained: boolean;
  /** It has reported a cost above 0. */
  isKnownToSpend: boolean;
}

/** Starts the program for one attempt, and books what it says that it spent. */
export async function playCommand<View>(agent: CommandAgent, attempt: Attempt<View>, account: Account): Promise<void> {
  const capUsd = attempt.role.budget.usd;
  const reservation = await account.reserve(capUsd);
  if (!reservation) return attempt.fail("error", "The run's budget can't cover this attempt.");

  const exit = await runAgent(agent, attempt).catch((error: unknown) => {
    reservation.writeOff(true);
    throw error;
  });
  const costUsd = exit && reportedCost(exit.stdout);
  attempt.addCost(costUsd);
  // The attempts that hang or crash before their report are the dear ones, and mustn't slip past the budget.
  if (costUsd === null) return reservation.writeOff(exit !== null && (exit.wasStopped || agent.isKnownToSpend));
  agent.isKnownToSpend ||= costUsd > 0;
  reservation.settle(costUsd, false);
  if (costUsd <= capUsd) return;
  attempt.reachCap("cost");
  complain(agent, `it reported ${dollars(costUsd)} for an attempt, over the cap of ${dollars(capUsd)}.`);
}

/** Null if the program couldn't be started. */
async function runAgent<View>(agent: CommandAgent, attempt: Attempt<View>): Promise<ProgramExit | null> {
  const toolbox = new AttemptToolbox(attempt);
  const path = `/${randomBytes(24).toString("hex")}/mcp`;
  const opening = openEndpoint(toolbox, { host, port: 0, path, refuse });
  try {
    const input = `${JSON.stringify(assignmentOf(attempt))}\n`;
    const program = await startProgram(agent.command, input, (await opening).url).catch((error: unknown) =>
      giveUp(agent, attempt, error),
    );
    return program && (await supervise(agent, program, toolbox, attempt));
  } finally {
    await toolbox.shut();
    await (await opening).close();
  }
}

/** The address stays up while the program winds down, since clients still ask for the tool list after a call. */
async function supervise<View>(
  agent: CommandAgent,
  program: Program,
  toolbox: AttemptToolbox<View>,
  attempt: Attempt<View>,
): Promise<ProgramExit> {
  try {
    const how = await Promise.race([toolbox.ended, program.exited]);
    await toolbox.shut();
    await toolbox.ended;
    const exit = await program.stop(attempt.isOver ? msToReportCost : 0);
    if (attempt.isOver) return exit;

    const seconds = lastSecond(attempt.role.budget);
    const event = how === "overran" ? `was stopped after ${seconds} seconds` : exit.ending;
    const words = lastWords(exit.stderr);
    const reason = `The program ${event} without an answer.${words === "" ? "" : ` The end of its stderr:\n${words}`}`;
    attempt.fail("invalid", reason);
    complain(agent, reason);
    return exit;
  } catch (error) {
    await program.stop(0);
    throw error;
  }
}

function giveUp<View>({ name, command, providerState }: CommandAgent, attempt: Attempt<View>, error: unknown): null {
  const cause = startFaults[codeOf(error) ?? ""] ?? messageOf(error);
  providerState.stoppedBecause ??= `Can't start "${command[0]}": ${cause}. Mend that, or providers.${name}.command.`;
  attempt.fail("error", providerState.stoppedBecause);
  return null;
}

/** An agent that is broken is so on every case, so once is enough. */
function complain(agent: CommandAgent, message: string): void {
  if (!agent.hasComplained) agent.log.warn(`${agent.name}: ${message}\nAny more like it are in renderings.jsonl.`);
  agent.hasComplained = true;
}

/** Only the program is meant to call, and it is no web page. */
function refuse({ headers }: IncomingMessage): Refusal | null {
  const isProgram = /^(127\.0\.0\.1|localhost):\d+$/.test(headers.host ?? "") && headers.origin === undefined;
  return isProgram ? null : { status: 403, message: "Call the address in SOCBENCH_MCP_URL, with no Origin." };
}
