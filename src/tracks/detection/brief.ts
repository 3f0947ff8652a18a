import type { Case } from "../../engine/attempt.js";
import { type Table, tableOf } from "../../engine/table.js";
import type { DetectionView } from "./corpus/view.js";
import type { Flow, Unit } from "./flow.js";
import { sensorNotes, withTrueNames } from "./sensor-limits.js";
import { flowCells, secondsInto } from "./tools/cells.js";

/** Flows as a brief lists them: in the same form as a tool would. */
function flowTable(unit: Unit, flows: readonly Flow[]): Table {
  return tableOf(flows, flowCells(unit, flows), { total: flows.length, offset: 0 }, ["flow_id"]);
}

export function caseOf(view: DetectionView, flowsInline = false): Case<DetectionView> {
  const { unit, flows, sensorLimits } = view;
  const brief = {
    eval_unit_id: unit.eval_unit_id,
    unit_type: unit.unit_type,
    src_ip: unit.src_ip,
    ...(unit.dst_ip === null
      ? { distinct_destinations: unit.distinct_destinations }
      : { dst_ip: unit.dst_ip }),
    flow_count: unit.flow_count,
    duration_seconds: secondsInto(unit, unit.ts_start_max),
    ...sensorNotes(sensorLimits),
    ...(flowsInline && { flows: withTrueNames(flowTable(unit, flows), sensorLimits) }),
  };
  return { id: unit.eval_unit_id, brief, view };
}
