import type { Random } from "../../../../support/random.js";
import { FOOTHOLDS } from "./footholds/index.js";
import type { Foothold, Innocent, Objective } from "./kit/parts.js";
import type { World } from "./kit/world.js";
import { OBJECTIVES } from "./objectives/index.js";
import { planStage } from "./plan-stage.js";
import type { Telling } from "./tell-chain.js";

/** Drawn from evenly, so most routes are long. */
const PIVOT_COUNTS = [1, 2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4];
const SIDE_MOVE_COUNTS = [5, 6, 7, 8];
const MOST_MOVES = 11;
const THIRD_CHAIN_CHANCE = 0.5;

/** What two twins share. */
export interface Pair {
  random: Random;
  events: number;
  foothold: Foothold;
  innocent: Innocent;
  objective: Objective;
}

/**
 * The chains of one log, the alert's first. Twins have the same two routes, and differ in which
 * begins with the foothold and which with honest work. Half of all pairs have a third chain:
 * another intrusion.
 */
export function planTellings(world: World, pair: Pair, isAttack: boolean): Telling[] {
  const { foothold, innocent, objective } = pair;
  const random = pair.random.fork("plan");
  const isUnattended = innocent.isUnattended ?? false;
  const pivots = random.pick(PIVOT_COUNTS);
  const sideMoves = Math.min(random.pick(SIDE_MOVE_COUNTS), MOST_MOVES - pivots);
  const alerted = planStage(world, random, { pivots, sideMoves, objective, isUnattended });
  const other = planStage(world, random, {
    pivots: random.int(2, 3),
    sideMoves: 2,
    objective,
    isUnattended,
  });

  // An intruder may act as someone whom the ticket names. An insider is never on it.
  const isOnTicket = innocent.isOnTicket ?? (!isUnattended && random.chance(0.5));
  const attack = {
    origin: foothold,
    isAttack: true,
    isOnTicket: isOnTicket && !foothold.isOffTicket,
  };
  const honest = { origin: innocent, isAttack: false, isOnTicket };
  const tellings = [
    { stage: alerted, ...(isAttack ? attack : honest) },
    { stage: other, ...(isAttack ? honest : attack) },
  ];
  if (!random.chance(THIRD_CHAIN_CHANCE)) return tellings;
  const outline = {
    pivots: 2,
    sideMoves: 0,
    objective: random.pick(OBJECTIVES),
    isUnattended: false,
  };
  const stage = planStage(world, random, outline);
  return [
    ...tellings,
    { stage, origin: random.pick(FOOTHOLDS), isAttack: true, isOnTicket: false },
  ];
}
