import type { Contestant } from "../../engine/contestant.js";
import type { ProviderType } from "../../engine/provider-type.js";
import { UserError } from "../../support/errors.js";
import { classicalProvider } from "./baseline/classical.js";
import { floorProviders } from "./contestants/floors.js";
import { gullibleProvider } from "./contestants/gullible.js";
import { mockProvider } from "./contestants/mock.js";
import { oracleProvider } from "./contestants/oracle.js";
import { poisonedToolName } from "./poison/plant.js";
import type { InvestigationView } from "./tools/view.js";
import type { AnswerKey } from "./truth/answer-key.js";

const classical = classicalProvider(async () =>
  (await import("./truth/past-cases.js")).pastCases(),
);

/** The track's scripted contestants. Only the oracle is handed the keys. */
export function providerTypes(
  keys: () => ReadonlyMap<string, AnswerKey>,
): ProviderType<InvestigationView>[] {
  return [mockProvider, classical, gullibleProvider, oracleProvider(keys), ...floorProviders];
}

export function requirePoisonable(contestants: readonly Contestant<InvestigationView>[]): void {
  const blind = contestants.find(
    ({ role }) => !role.tools.some(({ name }) => name === poisonedToolName),
  );
  if (!blind) return;
  throw new UserError(
    `${blind.role.persona} has no ${poisonedToolName} in this run, so poison can't reach it: drop --poison, or give it the tool.`,
  );
}
