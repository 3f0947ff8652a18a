import { randomBytes } from "node:crypto";
import { Random } from "../../support/random.js";

/** A seed that no contestant can guess. */
export function newSeed(): string {
  return randomBytes(16).toString("hex");
}

/**
 * The order in which a run's cases are played, the same for all its contestants. In a sample's own order the labels
 * take turns and twins are neighbours, so a contestant could score by counting.
 */
export function playOrder(caseIds: readonly string[], orderSeed: string | undefined): string[] {
  return orderSeed === undefined ? [...caseIds] : new Random(orderSeed).shuffled(caseIds);
}
