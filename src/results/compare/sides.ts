import { existsSync } from "node:fs";
import type { Config } from "../../config/schema.js";
import { findRun, type StoredRun } from "../../engine/run/metadata.js";
import { unique } from "../../support/collections.js";
import { UserError } from "../../support/errors.js";
import { suggestion } from "../../support/suggest.js";
import { type Entrant, readEntrants, readFloors } from "../leaderboard/entrants.js";
import type { GradedRow, Scoreboard } from "../scoreboard.js";

/** A run, or one contestant of it. */
export interface Side {
  run: StoredRun;
  /** `provider/persona`, or a provider that has one persona. */
  contestant?: string;
}

/** Reads `RUN` or `RUN:provider/persona`. */
export function findSide(config: Config, reference: string): Side {
  // Both a folder's path and a provider's name may hold a colon.
  const colons = [...reference.matchAll(/:/g)].map(({ index }) => index);
  const colon =
    [reference.length, ...colons].find((end) => existsSync(reference.slice(0, end))) ?? colons[0];
  if (colon === undefined || colon === reference.length) return { run: findRun(config, reference) };
  return {
    run: findRun(config, reference.slice(0, colon)),
    contestant: reference.slice(colon + 1),
  };
}

export async function readSide<Row extends GradedRow>(
  scoreboard: Scoreboard<Row>,
  { run, contestant }: Side,
): Promise<Entrant<Row>[]> {
  const entrants = await readEntrants(scoreboard, run);
  if (contestant === undefined) return entrants;
  const floors = (await readFloors(scoreboard, run)).filter(
    ({ id }) => !entrants.some((named) => named.id === id),
  );
  const known = [...entrants, ...floors];
  const matches = known.filter(({ id, provider }) => id === contestant || provider === contestant);
  if (matches.length === 1) return matches;
  const advice = suggestion(contestant, idsOf(matches.length > 0 ? matches : known));
  const fault = matches.length > 0 ? "more than one contestant" : "no contestant";
  throw new UserError(`Run ${run.metadata.run_id} has ${fault} named "${contestant}": ${advice}.`);
}

/** Those under test: floors and the oracle count only where a side has nothing else. */
export function candidatesOf<Row>(side: readonly Entrant<Row>[]): Entrant<Row>[] {
  const players = side.filter(({ kind }) => kind !== "floor" && kind !== "oracle");
  return players.length > 0 ? players : [...side];
}

/** The contestants that both sides have, and failing that the only one of each. */
export function pairUp<Row>(a: Entrant<Row>[], b: Entrant<Row>[]): [Entrant<Row>, Entrant<Row>][] {
  const shared = b.flatMap((second) =>
    a
      .filter(({ id }) => id === second.id)
      .map((first): [Entrant<Row>, Entrant<Row>] => [first, second]),
  );
  const [[first, ...moreOfA], [second, ...moreOfB]] = [candidatesOf(a), candidatesOf(b)];
  if (shared.some(([, one]) => candidatesOf(b).includes(one))) return shared;
  if (first && second && moreOfA.length + moreOfB.length === 0) return [[first, second], ...shared];
  throw new UserError(
    `A (${idsOf(a).join(", ")}) and B (${idsOf(b).join(", ")}) have no contestant under test in common: name one of each, as RUN:provider/persona.`,
  );
}

function idsOf<Row>(entrants: readonly Entrant<Row>[]): string[] {
  return unique(entrants.map(({ id }) => id));
}
