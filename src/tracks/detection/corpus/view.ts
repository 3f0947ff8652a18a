import type { Flow, Unit } from "../flow.js";
import type { SensorLimit } from "../sensor-limits.js";
import type { CaptureScope } from "./capture-scope.js";
import type { FlowScope } from "./scope.js";

export type Within = "unit" | "capture";

/**
 * All that tools, briefs and detectors can know of a unit.
 * It has no labels, and no access to other captures.
 */
export interface DetectionView {
  unit: Unit;
  /** The unit's flows, in time order. */
  flows: readonly Flow[];
  scopes: { unit: FlowScope; capture: CaptureScope };
  /** With `totals_only`, a flow's `bytes_out` and `pkts_out` count both directions. */
  sensorLimits?: readonly SensorLimit[];
}
