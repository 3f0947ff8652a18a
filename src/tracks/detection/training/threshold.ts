import { marginsOf, type UnitFlows } from "../detectors/learned/flow-model.js";
import type { ModelDescription, Scorer } from "../detectors/learned/model-file.js";

/**
 * A rate of a few percent can't be read from fewer hosts.
 * Synthetic ones stand in for those that are lacking.
 */
const enoughHosts = 50;

/**
 * The lowest margin at which held-back clean hosts, on average, raise an alarm in no more than
 * `rate` of their units.
 */
export function fitThreshold(
  scorer: Scorer,
  hosts: Record<"real" | "synthetic", readonly UnitFlows[][]>,
  rate: number,
): ModelDescription["threshold"] {
  const lacking = Math.max(0, enoughHosts - hosts.real.length);
  const synthetic = lacking > 0 ? hosts.synthetic : [];
  const peaks = (units: readonly UnitFlows[], hostWeight: number) =>
    marginsOf(scorer, units).map((margins) => ({
      peak: margins.reduce((a, b) => Math.max(a, b)),
      weight: hostWeight / units.length,
    }));
  const units = [
    ...hosts.real.flatMap((host) => peaks(host, 1)),
    ...synthetic.flatMap((host) => peaks(host, lacking / synthetic.length)),
  ].sort((a, b) => b.peak - a.peak);
  let allowed = rate * (hosts.real.length + lacking);
  let firstQuiet = units[0];
  for (const unit of units) {
    firstQuiet = unit;
    allowed -= unit.weight;
    if (allowed < -1e-9) break;
  }
  if (!firstQuiet) throw new Error("There are no clean hosts to set a threshold on.");
  return {
    margin: Number((firstQuiet.peak + 1e-3).toFixed(4)),
    false_alarm_rate: rate,
    real_hosts: hosts.real.length,
    synthetic_hosts: synthetic.length,
  };
}
