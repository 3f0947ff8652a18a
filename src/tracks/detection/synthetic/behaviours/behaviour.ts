import type { Random } from "../../../../support/random.js";
import type { FlowFields } from "../../flow.js";
import type { HostContext } from "../host.js";
import type { Site } from "../site.js";

/** Something harmless that a host does. */
export interface Behaviour {
  readonly name: string;
  /** Flows from the host, in any order. Those that start after its window are dropped. */
  flows(random: Random, host: HostContext, site: Site): FlowFields[];
}
