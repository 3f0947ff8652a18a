import { LRUCache } from "lru-cache";
import type { DetectionView } from "../../corpus/view.js";
import { totalsAsDownloads } from "../../sensor-limits.js";
import { type Habits, habitFlowLimit, habitsOf } from "../features/habits.js";
import type { UnitFlows } from "./flow-model.js";

const mostCachedPeers = 200_000;

/**
 * Gives a view's flows with its host's habits, which it works out once for all of the host's units.
 */
export function unitFlowsReader(): (view: DetectionView) => Promise<UnitFlows> {
  const known = new LRUCache<string, Habits>({
    maxSize: mostCachedPeers,
    sizeCalculation: (habits) => habits.peers.size + 1,
  });
  return async ({ unit, flows: logged, scopes, sensorLimits }) => {
    const flows = totalsAsDownloads(logged, sensorLimits);
    const sent = (await scopes.capture.sentBy(unit.src_ip))?.flow_count ?? 0;
    if (sent <= flows.length) return { flows };
    // The count is in the key because a scope may show each unit only a part of its host's flows.
    const key = `${unit.capture_id} ${unit.src_ip} ${Math.min(sent, habitFlowLimit)}`;
    const page = { limit: habitFlowLimit, offset: 0 };
    let habits = known.get(key);
    if (!habits) {
      const history = await scopes.capture.flows({ src_ip: unit.src_ip }, page);
      habits = habitsOf(totalsAsDownloads(history.items, sensorLimits));
    }
    known.set(key, habits);
    return { flows, habits };
  };
}
