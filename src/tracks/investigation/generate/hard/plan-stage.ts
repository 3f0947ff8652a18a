import type { Random } from "../../../../support/random.js";
import type { Account } from "../../world/model.js";
import { DAY, HOUR, MINUTE, midnightOf } from "../../world/time.js";
import { BREAKS } from "./breaks/index.js";
import { sharedAccount } from "./breaks/shared-account.js";
import { HANDOFFS } from "./handoffs/index.js";
import type { Objective, Pivot, Stage, Stop } from "./kit/parts.js";
import type { World } from "./kit/world.js";
import { TRIGGERS } from "./objectives/triggers.js";
import { PIVOTS } from "./pivots/index.js";

const BREAK_CHANCE = 0.85;
const HANDOFF_CHANCE = 0.7;
/** A side move goes on from the one before it, so that branches run deep. */
const GO_DEEPER_CHANCE = 0.45;
const LAST_DAY_TO_RESUME = 3;

export interface Outline {
  /** Moves on the way to the alert. */
  pivots: number;
  /** Moves that lead elsewhere. */
  sideMoves: number;
  objective: Objective;
  /** A scheduled job must be able to follow the route. */
  isUnattended: boolean;
}

export function stopsFrom(stop: Stop): Stop[] {
  return [stop, ...stop.next.flatMap(stopsFrom)];
}

/** Chooses a story's hosts, accounts, times and breaks, without knowing who is behind it. */
export function planStage(world: World, random: Random, outline: Outline): Stage {
  const { cast, company } = world;
  const usable = PIVOTS.filter((pivot) => !(outline.isUnattended && pivot.needsDesktop));
  const stops: Stop[] = [];

  /** People stop for the night, and at times for longer. */
  function after(time: number): number {
    const soon = time + random.int(45 * MINUTE, 110 * MINUTE);
    const tomorrow = midnightOf(time) + DAY;
    const mayPause = !outline.isUnattended && tomorrow <= company.day + LAST_DAY_TO_RESUME * DAY;
    const pauses = soon > midnightOf(time) + 17 * HOUR || random.chance(0.12);
    return mayPause && pauses ? tomorrow + random.int(9 * HOUR, 11 * HOUR) : soon;
  }

  function accountAfter(previous: Stop | undefined, isLast: boolean): Account {
    const mayKeep = previous && !previous.prefersOwnAccount && !isLast;
    if (mayKeep && random.chance(0.35)) return previous.account;
    const shared = cast.free(company.sharedAccounts);
    return cast.one(shared.length > 2 && random.chance(0.45) ? shared : company.serviceAccounts);
  }

  function addStop(
    previous: Stop | undefined,
    at: number,
    leadsToAlert: boolean,
    isLast = false,
  ): Stop {
    const isRepeat = (pivot: Pivot): boolean => stops.some((stop) => stop.pivot === pivot);
    const suitsAlert = (pivot: Pivot): boolean =>
      pivot.target === "windowsServers" && pivot.runsAs !== "system";
    const hasRoom = (pivot: Pivot): boolean => cast.free(company[pivot.target]).length > 0;
    const choices = usable.filter((pivot) => hasRoom(pivot) && (!isLast || suitsAlert(pivot)));
    const fresh = choices.filter((pivot) => !isRepeat(pivot));
    const pivot = random.pick(fresh.length > 0 ? fresh : choices);
    const stop: Stop = {
      pivot,
      at,
      readyAt: at + (pivot.delay ?? 0) * MINUTE,
      leadsToAlert,
      host: cast.one(company[pivot.target]),
      account: accountAfter(previous, isLast),
      jobAccount: pivot.runsAs === "job" ? cast.one(company.serviceAccounts) : undefined,
      prefersOwnAccount: !previous && !isLast && random.chance(0.25),
      until: at,
      next: [],
    };
    previous?.next.push(stop);
    stops.push(stop);
    return stop;
  }

  const start = company.day + DAY + random.int(10.5 * HOUR, 13 * HOUR);
  const firstMoveAt = start + random.int(15 * MINUTE, 50 * MINUTE);
  const first = addStop(undefined, firstMoveAt, true, outline.pivots === 1);
  let last = first;
  for (let count = 2; count <= outline.pivots; count++) {
    last = addStop(last, after(last.readyAt), true, count === outline.pivots);
  }
  const alertAt = after(last.readyAt);
  for (let count = 0; count < outline.sideMoves; count++) {
    const others = stops.filter((stop) => stop !== last);
    const goesDeeper = count > 0 && random.chance(GO_DEEPER_CHANCE);
    const from = (goesDeeper && others.at(-1)) || random.pick(others.length > 0 ? others : [last]);
    addStop(
      from,
      after(random.chance(0.4) ? Math.max(alertAt, from.readyAt) : from.readyAt),
      false,
    );
  }

  // A session lasts as long as any that was opened from it.
  for (const stop of stops.toReversed()) {
    const uses = [stop.readyAt + 30 * MINUTE, ...stop.next.map(({ until }) => until)];
    if (stop === last) uses.push(alertAt + 20 * MINUTE);
    stop.until = Math.max(...uses) + random.int(MINUTE, 15 * MINUTE);
  }
  chooseBreaks(first, undefined, last, random);
  chooseHandoffs(
    stops.filter((stop) => stop !== last),
    random,
  );

  return {
    start,
    first,
    last,
    alertAt,
    end: first.until + random.int(5 * MINUTE, 20 * MINUTE),
    dwell: random.chance(0.5) ? random.int(60, 100) : random.int(20 * 60, 25 * 60),
    person: cast.one(company.operators),
    colleague: cast.one(company.operators),
    webServer: cast.one(company.webServers),
    jobServer: cast.one(company.windowsServers),
    remoteDesktop: cast.one(company.jumpHosts),
    trigger: random.pick(TRIGGERS),
    objective: outline.objective,
  };
}

function chooseBreaks(stop: Stop, previous: Stop | undefined, last: Stop, random: Random): void {
  // The alert's own host keeps its logs and its clock. Nobody else logs on with a personal account.
  const fitting =
    stop === last ? [sharedAccount] : BREAKS.filter((one) => one.fits(stop, previous));
  const chance = stop.next.length > 0 ? BREAK_CHANCE : BREAK_CHANCE / 2;
  if (!stop.prefersOwnAccount && random.chance(chance)) stop.break = random.pick(fitting);
  for (const next of stop.next) chooseBreaks(next, stop, last, random);
}

/** A handoff needs a host whose logs show it, and a chain has one hostile handoff at most. */
function chooseHandoffs(stops: Stop[], random: Random): void {
  let choices = HANDOFFS;
  for (const { host, next, break: fault } of stops) {
    if (host.os !== "windows" || fault?.hidesHost) continue;
    for (const stop of next.filter(() => random.chance(HANDOFF_CHANCE))) {
      stop.handoff = random.pick(choices);
      if (stop.handoff.isHostile) choices = choices.filter(({ isHostile }) => !isHostile);
    }
  }
}
