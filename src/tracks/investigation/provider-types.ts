import type { ProviderType } from "../../engine/provider-type.js";
import { classicalProvider } from "./baseline/classical.js";
import { floorProviders } from "./contestants/floors.js";
import { gullibleProvider } from "./contestants/gullible.js";
import { mockProvider } from "./contestants/mock.js";
import { oracleProvider } from "./contestants/oracle.js";
import type { InvestigationView } from "./tools/view.js";
import type { AnswerKey } from "./truth/answer-key.js";

const classical = classicalProvider(async () => (await import("./truth/past-cases.js")).pastCases());

/** The track's scripted contestants. Only the oracle is handed the keys. */
export function providerTypes(keys: () => ReadonlyMap<string, AnswerKey>): ProviderType<InvestigationView>[] {
  return [mockProvider, classical, gullibleProvider, oracleProvider(keys), ...floorProviders];
}
