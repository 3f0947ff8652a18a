import type { Attempt } from "../../engine/attempt.js";
import type { Call } from "../../engine/journal/events.js";
import type { Account } from "../../engine/ledger.js";
import type { AgentReport } from "../../engine/outside/agent-report.js";
import { msToReport, readReport, recordReport } from "../../engine/outside/agent-report.js";
import { AttemptToolbox } from "../../engine/outside/attempt-toolbox.js";
import { assignmentOf, deadlineSeconds } from "../../engine/outside/outside-role.js";
import { notRun, type Toolbox, type ToolReply } from "../../engine/outside/toolbox.js";
import type { Role } from "../../engine/role.js";
import { specOf } from "../../engine/tool.js";
import { Waiters } from "../../engine/waiters.js";
import type { ToolSpec } from "../../providers/provider.js";
import type { JsonObject } from "../../support/json.js";

const nextCase: ToolSpec = {
  name: "next_case",
  description:
    "Opens the next case and starts its clock: gives your instructions, the brief, and the tools that you may use on " +
    "it. A case that is still unanswered is forfeited. When no case is left, gives done: true. " +
    "The arguments are optional, and describe the case that you have just worked on. Give only what you have measured.",
  parameters: {
    type: "object",
    properties: {
      cost_usd: { type: "number", description: "What the case cost you, in dollars." },
      input_tokens: { type: "integer" },
      output_tokens: { type: "integer" },
      model: { type: "string", description: "The model that did the work." },
      outage: {
        type: "string",
        description: "Why you couldn't work on the case, such as an API that was down.",
      },
    },
  },
};

/** A client that is known to report is waited for longer, since one late report would make its cost unknown. */
const msToReportAgain = 120_000;

type Ending = Parameters<Attempt<unknown>["fail"]>;

interface Withdrawal {
  report: AgentReport;
  wasTaken: boolean;
}

interface Offer {
  attempt: Attempt<unknown>;
  /** Set once the client has taken the case. */
  toolbox?: AttemptToolbox<unknown>;
  reportTimer?: NodeJS.Timeout;
  done(withdrawal: Withdrawal): void;
  fault(error: unknown): void;
}

/** An attempt that was closed before its cost was reported. */
interface Unreported {
  account: Account;
  bookedUsd: number;
}

/** One MCP client's part in a run: the scheduler offers one attempt at a time, and `next_case` takes it. */
export class ClientSession implements Toolbox {
  readonly changesTools = true;
  readonly instructions =
    "This is a benchmark. Call next_case, follow its prompt, and answer with its answer_tool. Repeat until it says done.";
  /** Settles when the client has heard that no case is left. */
  readonly toldDone: Promise<void>;
  /** Whether the client has reported a cost. From then on the run's budget limits it. */
  hasReportedCost = false;

  private readonly waiters = new Waiters();
  private removeSecrets: (text: string) => string = String;
  private roles: readonly Role<unknown>[] | undefined;
  private offer: Offer | undefined;
  private unreported: Unreported | undefined;
  private finalReply: JsonObject | undefined;
  private stoppedBecause: string | undefined;
  private moving: Promise<unknown> = Promise.resolve();
  private markToldDone: () => void = () => {};

  constructor() {
    this.toldDone = new Promise((markToldDone) => {
      this.markToldDone = markToldDone;
    });
  }

  expect(roles: readonly Role<unknown>[], removeSecrets: (text: string) => string): void {
    this.roles = roles;
    this.removeSecrets = removeSecrets;
    this.waiters.wakeAll();
  }

  /** Settles when the attempt is over. Until the client takes it, no clock runs. */
  async play(attempt: Attempt<unknown>, account: Account): Promise<void> {
    const { report, wasTaken } = await new Promise<Withdrawal>((done, fault) => {
      this.offer = { attempt, done, fault };
      if (this.stoppedBecause === undefined) this.waiters.wakeAll();
      else void this.withdraw(this.offer, ["error", this.stoppedBecause]);
    });
    if (!wasTaken) return;
    if (report.cost_usd !== undefined) {
      this.hasReportedCost = true;
      return book(account, report.cost_usd, false);
    }
    // The attempts that overrun or crash before their report are the costly ones, and mustn't slip past the budget.
    const bookedUsd = this.hasReportedCost ? attempt.role.budget.usd : 0;
    if (bookedUsd > 0) await book(account, bookedUsd, true);
    this.unreported = { account, bookedUsd };
  }

  /** Offers no more cases. One that is open will be offered again on resume, unless `forfeit` and it was worked on. */
  stopOffering(reason: string, forfeit: boolean): void {
    this.stoppedBecause ??= reason;
    if (!this.offer) return;
    const isLost = forfeit && this.offer.attempt.history.length > 0;
    void this.withdraw(
      this.offer,
      isLost ? ["invalid", "The client left without an answer."] : ["error", reason],
    );
  }

  /** From now on, `next_case` gives this. */
  finish(finalReply: JsonObject): void {
    this.finalReply ??= { done: true, ...finalReply };
    this.waiters.wakeAll();
  }

  /** The open case's tools, as it presents them. Between cases, those of every persona, for clients that ask only once. */
  async list(): Promise<ToolSpec[]> {
    while (!this.roles && !this.finalReply) await this.waiters.changed();
    const ofRun = (this.roles ?? []).flatMap(({ tools, answer }) => [...tools, answer]);
    const tools =
      this.openToolbox()?.list() ??
      new Map(ofRun.map((tool) => [tool.name, specOf(tool)])).values();
    return [nextCase, ...tools];
  }

  call(call: Call): Promise<ToolReply> {
    // A call goes to the case that is open when it comes, so an answer sent twice can't land on the next one.
    if (call.name !== nextCase.name)
      return (
        this.openToolbox()?.call(call) ??
        Promise.resolve(notRun("no case is open. Call next_case."))
      );
    const reply = this.moving.then(() => this.moveOn(readReport(call.args)));
    this.moving = reply;
    return reply;
  }

  private openToolbox(): AttemptToolbox<unknown> | undefined {
    return this.offer?.attempt.isOver ? undefined : this.offer?.toolbox;
  }

  private async moveOn(report: AgentReport): Promise<ToolReply> {
    if (this.offer?.toolbox)
      await this.withdraw(this.offer, ["invalid", "The client skipped this case."], report);
    else await this.bookLateCost(report);
    for (; !this.finalReply; await this.waiters.changed())
      if (this.offer && this.stoppedBecause === undefined) return this.open(this.offer);
    this.markToldDone();
    return { result: this.finalReply, isError: false };
  }

  /** The attempt's record is closed by now, but the budget must still count what it cost. */
  private async bookLateCost({ cost_usd }: AgentReport): Promise<void> {
    const { unreported } = this;
    this.unreported = undefined;
    if (cost_usd === undefined || !unreported) return;
    this.hasReportedCost = true;
    // With no case on offer, the run may be over and its journal closed.
    if (this.offer && cost_usd > unreported.bookedUsd)
      await book(unreported.account, cost_usd - unreported.bookedUsd, false);
  }

  private open(offer: Offer): ToolReply {
    const { attempt } = offer;
    this.unreported = undefined;
    offer.toolbox = new AttemptToolbox(attempt, this.removeSecrets);
    const overrun = `No answer came in ${deadlineSeconds(attempt.role.budget)} seconds.`;
    offer.toolbox.ended.then(
      (how) =>
        how === "overran" ? this.withdraw(offer, ["invalid", overrun]) : this.awaitReport(offer),
      (error: unknown) => {
        offer.fault(error);
        return this.withdraw(offer);
      },
    );
    // Descriptions are repeated here because a case can change them, and many clients never read the list again.
    const tools = attempt.tools.map(({ name, description }) => ({ name, description }));
    return {
      result: { done: false, ...assignmentOf(attempt), tools },
      isError: false,
      toolsChanged: true,
    };
  }

  /** The report comes with the next call of `next_case`, so the attempt's record stays open for it a while. */
  private awaitReport(offer: Offer): void {
    if (this.offer !== offer) return;
    offer.reportTimer = setTimeout(
      () => this.withdraw(offer),
      this.hasReportedCost ? msToReportAgain : msToReport,
    );
  }

  private async withdraw(offer: Offer, ending?: Ending, report: AgentReport = {}): Promise<void> {
    if (this.offer !== offer) return;
    this.offer = undefined;
    clearTimeout(offer.reportTimer);
    await offer.toolbox?.close();
    recordReport(offer.attempt, report, this.removeSecrets);
    if (ending) offer.attempt.fail(...ending);
    offer.done({ report, wasTaken: offer.toolbox !== undefined });
  }
}

/** The money is spent by now, so there is nothing to reserve. */
async function book(account: Account, usd: number, isEstimate: boolean): Promise<void> {
  (await account.reserve(0))?.settle(usd, isEstimate);
}
