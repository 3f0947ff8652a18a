import type { Tool } from "../../../engine/tool.js";
import { Registry } from "../../../support/registry.js";
import type { DetectionView, Within } from "../corpus/view.js";
import { withTrueNames } from "../sensor-limits.js";
import type { DetectionTool } from "./arguments.js";
import { getFlows } from "./get-flows.js";
import { getPairTimeline } from "./get-pair-timeline.js";
import { hostRollup } from "./host-rollup.js";
import { listPairs } from "./list-pairs.js";
import { pairStats } from "./pair-stats.js";
import { portProtoMatrix } from "./port-proto-matrix.js";
import { rarityStats } from "./rarity-stats.js";
import { topDestinations } from "./top-destinations.js";

export const detectionTools = new Registry<DetectionTool>("tool", [
  listPairs,
  getPairTimeline,
  getFlows,
  hostRollup,
  topDestinations,
  pairStats,
  portProtoMatrix,
  rarityStats,
]);

/** Every tool, a plugin's too, calls a total of both directions by that name. */
function showingTrueNames(tool: Tool<DetectionView>): Tool<DetectionView> {
  const { name, description, input } = tool;
  return {
    name,
    description,
    input,
    run: async (args, view) => withTrueNames(await tool.run(args, view), view.sensorLimits),
  };
}

export function createTools(defaultWithin: Within): Registry<Tool<DetectionView>> {
  return new Registry(
    "tool",
    detectionTools.all().map((tool) => showingTrueNames(tool.create(defaultWithin))),
  );
}
