import { setTimeout as sleep } from "node:timers/promises";
import type { ToolSpec } from "../../providers/provider.js";
import { mapText } from "../../support/json.js";
import { secretRemover } from "../../support/secrets.js";
import type { Attempt } from "../attempt.js";
import type { Call } from "../journal/events.js";
import { specOf } from "../tool.js";
import { deadlineSeconds } from "./outside-role.js";
import { notRun, type Toolbox, type ToolReply } from "./toolbox.js";

const longestTimerMs = 2 ** 31 - 1;
const parallelCallsMs = 150;
const over = notRun("the attempt is over.");

interface Waiting {
  call: Call;
  reply(reply: ToolReply): void;
}

/**
 * An attempt as an outside agent sees it. Every call goes to the `Attempt` unchecked, one after another, so the rules
 * are those of every other contestant. The attempt's clock starts when this is made.
 */
export class AttemptToolbox<View> implements Toolbox {
  /** `overran`: the agent let even its last turn's time pass. A fault of ours, such as a full disk, rejects it. */
  readonly ended: Promise<"over" | "overran">;

  private readonly attempt: Attempt<View>;
  private readonly removeSecrets: (text: string) => string;
  private readonly waiting: Waiting[] = [];
  private readonly openedAt = performance.now();
  private readonly timer: NodeJS.Timeout;
  private idleSince = this.openedAt;
  private working: Promise<void> = Promise.resolve();
  private isClosed = false;
  private end: (how: "over" | "overran") => void = () => {};
  private fault: (error: unknown) => void = () => {};

  /** An agent may repeat a secret in any argument, so each call goes through `removeSecrets` before it is recorded. */
  constructor(attempt: Attempt<View>, removeSecrets: (text: string) => string = secretRemover()) {
    this.attempt = attempt;
    this.removeSecrets = removeSecrets;
    this.ended = new Promise((end, fault) => {
      this.end = end;
      this.fault = fault;
    });
    this.timer = setTimeout(
      () => this.end("overran"),
      Math.min(deadlineSeconds(attempt.role.budget) * 1000, longestTimerMs),
    );
  }

  list(): ToolSpec[] {
    return this.attempt.tools.map(specOf);
  }

  call(call: Call): Promise<ToolReply> {
    if (this.isClosed) return Promise.resolve(over);
    return new Promise((reply) => {
      const clean = {
        name: this.removeSecrets(call.name),
        args: mapText(call.args, this.removeSecrets),
      };
      this.waiting.push({ call: clean, reply });
      this.working = this.working.then(() => this.takeTurn());
    });
  }

  /** Takes no more calls, and waits for those that have come. If they bring no answer, the silence since is booked. */
  async close(): Promise<void> {
    if (this.isClosed) return this.working;
    this.isClosed = true;
    clearTimeout(this.timer);
    await this.working;
    if (!this.attempt.isOver) {
      this.attempt.addTime(performance.now() - this.idleSince);
      if (this.isLate()) this.attempt.reachCap("wall_clock");
    }
    this.end("over");
  }

  private isLate(): boolean {
    return performance.now() - this.openedAt >= this.attempt.role.budget.seconds * 1000;
  }

  private async takeTurn(): Promise<void> {
    const { attempt } = this;
    const [first] = this.waiting;
    if (!first) return;
    if (attempt.isOver) return this.waiting.shift()?.reply(over);
    const latencyMs = performance.now() - this.idleSince;
    // Calls sent together with the one that reaches a cap were sent in ignorance of it. As in a model's turn, they
    // must not use up the last turn, so they are waited for and taken with it.
    const reachesCap =
      attempt.cap === null &&
      first.call.name !== attempt.role.answer.name &&
      (attempt.left.calls <= 1 || this.isLate());
    if (reachesCap) await sleep(parallelCallsMs);
    const turn = this.waiting.splice(0, reachesCap ? this.waiting.length : 1);
    try {
      const answered = await attempt.takeTurn({ calls: turn.map(({ call }) => call), latencyMs });
      const notice =
        attempt.cap === null || attempt.isOver
          ? undefined
          : `Your budget is spent. Call ${attempt.role.answer.name} now; any other call forfeits the case.`;
      for (const [i, { result, status }] of answered.entries())
        turn[i]?.reply({ result, isError: status !== "ok", notice });
      if (attempt.isOver) this.end("over");
    } catch (error) {
      attempt.fail("error", "socbench failed.");
      for (const { reply } of turn) reply(over);
      this.fault(error);
    }
    this.idleSince = performance.now();
  }
}
