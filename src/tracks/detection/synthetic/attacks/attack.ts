import type { Random } from "../../../../support/random.js";
import type { FlowFields } from "../../flow.js";
import type { HostContext } from "../host.js";

export interface Attack {
  /** The family, as the `Attack` column has it. */
  readonly name: string;
  /**
   * At least one flow, in time order, each from the host and starting within its window. A pure function of its
   * arguments. `loudness` runs from 0, barely there, to 1, blatant.
   */
  flows(random: Random, host: HostContext, loudness: number): FlowFields[];
}
