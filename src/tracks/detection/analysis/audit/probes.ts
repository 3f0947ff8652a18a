import { groupBy } from "../../../../support/collections.js";
import { withDatabase } from "../../../../support/database.js";
import { sum } from "../../../../support/numbers.js";
import {
  countHosts,
  type HostCounts,
  loadScorableUnits,
  type ProbeUnit,
  readProbeUnits,
} from "../../truth/probe-data.js";
import { type Feature, featuresOf } from "./features.js";
import { crossValidate, type Example, flaggedValues } from "./look-up-table.js";

/** How well one feature alone predicts the label, as cross-validated MCC. */
export type Probe = {
  feature: string;
  /** What each fold holds out: whole hosts, unless the feature is too coarse to identify one. */
  held_out: "hosts" | "units";
  unit_mcc: number | null;
  /** Each unit's flows weigh 1 together, so that one flood doesn't decide it. */
  flow_mcc: number | null;
  /** When fitted on other units of the same hosts: what memorising this data set would score. */
  unit_mcc_same_hosts: number | null;
  /** The first few values that point to malicious. */
  flagged_values: string[];
};

const folds = 5;

export function probeIndex(indexPath: string): Promise<{ hosts: HostCounts; probes: Probe[] }> {
  return withDatabase(async (database) => {
    await loadScorableUnits(database, indexPath);
    const hosts = await countHosts(database);
    const hasBothClasses = hosts.infected > 0 && hosts.with_benign_units > 0;
    return {
      hosts,
      probes: hasBothClasses ? runProbes(await readProbeUnits(database, indexPath)) : [],
    };
  });
}

function runProbes(units: readonly ProbeUnit[]): Probe[] {
  const byHost = assignFolds(units, (unit) => `${unit.capture_id} ${unit.src_ip}`);
  const byUnit = assignFolds(units, (unit) => unit.eval_unit_id);
  return featuresOf(units).map((feature) => {
    const examples = units.map((unit) => ({ unit, ...exampleOf(unit, feature) }));
    const inFolds = (foldOf: Map<ProbeUnit, number>): Example[] =>
      examples.map((example) => ({ ...example, fold: foldOf.get(example.unit) ?? 0 }));
    const sameHosts = crossValidate(inFolds(byUnit));
    const heldOut = feature.identifiesHosts ? crossValidate(inFolds(byHost)) : sameHosts;
    return {
      feature: feature.name,
      held_out: feature.identifiesHosts ? "hosts" : "units",
      unit_mcc: heldOut.units,
      flow_mcc: heldOut.flows,
      unit_mcc_same_hosts: sameHosts.units,
      flagged_values: flaggedValues(inFolds(byUnit)).slice(0, 3),
    };
  });
}

function exampleOf(unit: ProbeUnit, feature: Feature): Omit<Example, "fold"> {
  const flowWeight = unit.weight / sum(unit.groups.map(({ flows }) => flows));
  const byValue = groupBy(unit.groups, (group) => feature.of(group, unit));
  const parts = [...byValue].map(([value, groups]) => ({
    value,
    positive: flowWeight * sum(groups.map(({ malicious }) => malicious)),
    negative: flowWeight * sum(groups.map(({ flows, malicious }) => flows - malicious)),
  }));
  return {
    positive: unit.positive ? unit.weight : 0,
    negative: unit.positive ? 0 : unit.weight,
    parts,
  };
}

/**
 * Assigns whole groups to the folds in turn, most positives first, so that a few infected hosts are
 * spread evenly.
 */
function assignFolds(
  units: readonly ProbeUnit[],
  keyOf: (unit: ProbeUnit) => string,
): Map<ProbeUnit, number> {
  const groups = [...groupBy(units, keyOf).values()].map((members) => ({
    members,
    positives: members.filter((unit) => unit.positive).length,
  }));
  groups.sort((a, b) => b.positives - a.positives || b.members.length - a.members.length);
  const foldOf = new Map<ProbeUnit, number>();
  for (const [rank, { members }] of groups.entries()) {
    for (const unit of members) foldOf.set(unit, rank % folds);
  }
  return foldOf;
}
