import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";
import { defaultProviderConfig } from "../../config/schema.js";
import type { Attempt } from "../../engine/attempt.js";
import { type Contestant, describeContestant } from "../../engine/contestant.js";
import type { Call, JournalEvent } from "../../engine/journal/events.js";
import { attemptOutsideRun } from "../../engine/play-attempt.js";
import { describePlan } from "../../engine/run/describe-plan.js";
import { checkArguments } from "../../engine/run-tool.js";
import { specOf } from "../../engine/tool.js";
import { UserError } from "../../support/errors.js";
import type { Trial } from "./api.js";
import { NotFound } from "./not-found.js";
import { type CaseOrder, oneCaseOf } from "./one-case.js";
import { type Played, transcriptOf } from "./transcript.js";
import type { Workspace } from "./workspace.js";

interface Seat extends Played {
  attempt: Attempt<unknown>;
  isBusy: boolean;
  /** Lets go of the case's data. */
  close(): void;
}

/** People's attempts. They are kept in memory, belong to no run, and reach no leaderboard. */
export class Trials {
  private readonly workspace: Workspace;
  private readonly seats = new LRUCache<string, Seat>({ max: 16, dispose: (seat) => seat.close() });

  constructor(workspace: Workspace) {
    this.workspace = workspace;
  }

  async start(order: CaseOrder): Promise<Trial> {
    const { track, config, request } = oneCaseOf(this.workspace, order);
    // The scripted analyst never plays: the person takes its seat, to get a role cast as every run casts it.
    const offline = { ...config, providers: { mock: defaultProviderConfig() } };
    const plan = await track.plan(offline, { ...request, providers: ["mock"] }, { dryRun: true });
    try {
      const cast = plan.contestants[0] as Contestant<unknown>;
      const role = { ...cast.role, budget: { ...cast.role.budget, seconds: Number.POSITIVE_INFINITY } };
      const person: Contestant<unknown> = { ...cast, provider: "you", kind: "external", role };
      const events: JournalEvent[] = [];
      const work = await plan.openCase(request.unitId);
      const id = randomUUID();
      this.seats.set(id, {
        run: { dir: "", metadata: describePlan(track.name, plan, offline) },
        contestant: describeContestant(person),
        system: role.system,
        events,
        attempt: attemptOutsideRun(person, work, { append: (event) => events.push(event) }),
        isBusy: false,
        close: () => plan.close(),
      });
      return await this.show(id);
    } catch (error) {
      plan.close();
      throw error;
    }
  }

  async show(id: string): Promise<Trial> {
    const seat = this.seatOf(id);
    const { tools, left, cap } = seat.attempt;
    return { ...(await transcriptOf(this.workspace, seat)), trial_id: id, tools: tools.map(specOf), left, cap };
  }

  async takeTurn(id: string, calls: readonly Call[]): Promise<Trial> {
    const seat = this.seatOf(id);
    const { attempt } = seat;
    if (attempt.isOver) throw new UserError("This attempt is over: take another case.");
    if (seat.isBusy) throw new UserError("The last turn is still being answered: wait for it.");
    // A slip in the form goes back to the person, where a model's would end the attempt.
    for (const { name, args } of calls) {
      const tool = attempt.tools.find((candidate) => candidate.name === name);
      const checked = tool ? checkArguments(tool, args) : { error: "This persona has no such tool" };
      if ("error" in checked) throw new UserError(`${name}: ${checked.error}`);
    }
    seat.isBusy = true;
    try {
      await attempt.takeTurn({ calls });
    } finally {
      seat.isBusy = false;
    }
    if (attempt.isOver) {
      attempt.close();
      seat.close();
    }
    return this.show(id);
  }

  close(): void {
    this.seats.clear();
  }

  private seatOf(id: string): Seat {
    const seat = this.seats.get(id);
    if (!seat) throw new NotFound("The explorer no longer holds this attempt: take another case.");
    return seat;
  }
}
