import { about, fixed, inWords } from "../../../../results/wording.js";
import { sum } from "../../../../support/numbers.js";
import { counted } from "../../../../support/text.js";
import { metrics } from "../../grading/metrics.js";
import type { DatasetAudit } from "./audit.js";
import type { Giveaway } from "./giveaways.js";
import type { Probe } from "./probes.js";

type Findings = Omit<DatasetAudit, "warnings" | "caveats">;

const solvingMcc = 0.9;
const highMcc = 0.7;
const mostUnseenShare = 0.1;
const enoughHosts = 10;
const enoughMixedUnits = 10;
const fullCeiling = 0.98;

export function auditWarnings(findings: Findings): string[] {
  if (findings.hosts.scorable === 0) {
    return [
      "No unit has labels, so nothing can be scored. To measure false alarms, index it with --assume benign.",
    ];
  }
  const { probes, tells } = findings;
  return [
    ...giveawayWarnings(tells),
    ...probes.flatMap(probeWarnings),
    ...hostWarnings(findings),
    ...floorWarnings(findings),
    ...memorisationWarnings(probes),
    ...ceilingWarnings(findings),
  ];
}

function probeWarnings({
  feature,
  unit_mcc: units,
  flow_mcc: flows,
  flagged_values,
}: Probe): string[] {
  const name = `The ${feature.replace("_", " ")} alone`;
  const hasReadableValues = !["time", "capture"].includes(feature);
  const rule = hasReadableValues ? `, by flagging values such as "${flagged_values[0]}"` : "";
  const score = `MCC ${fixed(units)} on units and ${fixed(flows)} on flows${rule}`;
  const best = Math.max(units ?? 0, flows ?? 0);
  if (best >= solvingMcc) {
    return [`${name} solves this data set: ${score}. A high score here shows no skill.`];
  }
  return best >= highMcc ? [`${name} goes far on this data set: ${score}.`] : [];
}

export function giveawayWarnings(tells: readonly Giveaway[]): string[] {
  const singles = tells.filter(({ kind }) => kind !== "combination");
  const combinations = tells.filter(({ kind }) => kind === "combination");
  return [...singles.flatMap(featureWarnings), ...combinationWarnings(combinations)];
}

/**
 * An attack is meant to stand out in some combination, and the best of hundreds is partly luck.
 * So this warns only of one that leaves nothing to skill.
 */
function combinationWarnings(combinations: readonly Giveaway[]): string[] {
  const [best] = combinations.toSorted((a, b) => (b.mcc ?? 0) - (a.mcc ?? 0));
  if (!best || (best.mcc ?? 0) < solvingMcc) return [];
  const score = `MCC ${fixed(best.mcc)} against the real flows of the same hosts`;
  return [
    `Injected attacks can be told by a combination, ${best.feature.replaceAll("_", " ")}: ${score}.`,
  ];
}

function featureWarnings({
  feature,
  mcc,
  unseen_share,
  commonest_unseen_value,
}: Giveaway): string[] {
  const lead = `Injected attacks can be told by their ${feature.replaceAll("_", " ")} alone`;
  if ((unseen_share ?? 0) >= mostUnseenShare) {
    const share = `${Math.round(100 * (unseen_share ?? 0))}% of their flows`;
    return [
      `${lead}: ${share} have a value that no real flow has, such as "${commonest_unseen_value}". Longer logs give more to imitate.`,
    ];
  }
  if ((mcc ?? 0) < highMcc) return [];
  return [`${lead}: MCC ${fixed(mcc)} against the real flows of the same hosts.`];
}

function memorisationWarnings(probes: readonly Probe[]): string[] {
  const learnable = probes.filter(
    (probe) => (probe.unit_mcc_same_hosts ?? 0) >= solvingMcc && (probe.unit_mcc ?? 0) < highMcc,
  );
  if (learnable.length === 0) return [];
  const features = inWords(learnable.map(({ feature }) => feature.replace("_", " ")));
  return [
    `Remembering these hosts (by ${features}) would score MCC ${solvingMcc} or more, so a contestant that was trained on this data can't be judged on it.`,
  ];
}

function hostWarnings({ hosts, strata }: Findings): string[] {
  const {
    infected,
    effective_infected,
    with_benign_units,
    positive_units,
    most_positive_units_of_one_host: most,
  } = hosts;
  const mixedStrata = Object.entries(strata).filter(([name]) => name.endsWith(":mixed"));
  const mixed = sum(mixedStrata.map(([, units]) => units));
  const warnings: string[] = [];
  if (infected === 0) {
    return ["No unit is positive, so this data set measures false alarms but not misses."];
  }
  if (effective_infected < enoughHosts) {
    const share = `${about(most)} of the ${counted(positive_units, "positive unit")}`;
    const largest = `, which weigh like ${about(effective_infected)}: one supplies ${share}`;
    const basis = `${counted(infected, "infected host")}${infected > 1 ? largest : ""}`;
    warnings.push(
      `The positives rest on ${basis}. Recall here says little about the next infection.`,
    );
  }
  if (with_benign_units === 0) {
    warnings.push("No unit is benign, so this data set measures misses but not false alarms.");
  } else if (with_benign_units < enoughHosts) {
    const few = counted(with_benign_units, "host");
    warnings.push(`The benign units come from ${few}, too few to measure false alarms.`);
  }
  if (mixed < enoughMixedUnits) {
    const few = counted(mixed, "mixed unit");
    warnings.push(`With ${few}, it can't show who can tell which flows are malicious.`);
  }
  return warnings;
}

function floorWarnings({ floors }: Findings): string[] {
  return Object.entries(floors).flatMap(([id, scores]) => {
    const mcc = scores[metrics.mcc.name]?.value ?? 0;
    if (mcc < highMcc) return [];
    const rule = `The one-line rule ${id.split("/")[0]}`;
    return [`${rule} scores MCC ${fixed(mcc)}, which leaves little room to show skill.`];
  });
}

function ceilingWarnings({ ceiling }: Findings): string[] {
  const short = Object.entries(ceiling).flatMap(([id, scores]) => {
    const f1 = scores[metrics.flowF1Positive.name]?.value ?? 1;
    return f1 < fullCeiling ? [`${fixed(f1)} as ${id}`] : [];
  });
  if (short.length === 0) return [];
  return [
    `Even knowing the labels gives a per-flow F1 of only ${inWords(short)}: the tools or budgets hold every agent back.`,
  ];
}
