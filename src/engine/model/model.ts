import type { ProviderConfig } from "../../config/schema.js";
import type { Provider } from "../../providers/provider.js";
import type { Pricing } from "./attempt-budget.js";
import type { CutOffCheck } from "./cut-off-check.js";
import type { ModelCaller } from "./model-caller.js";

/** One entry under `providers:`, connected. All its attempts share it. */
export interface Model {
  readonly name: string;
  readonly settings: ProviderConfig;
  readonly provider: Provider;
  readonly caller: ModelCaller;
  readonly pricing: Pricing;
  readonly cutOffs: CutOffCheck;
  /** Turned off when the model turns out not to take a forced tool. */
  forcesAnswer: boolean;
}
