import { compareText, groupBy } from "../../../support/collections.js";
import { sha256 } from "../../../support/hash.js";
import type { PlayedLabel } from "../label-names.js";

export interface Candidate {
  eval_unit_id: string;
  capture: string;
  src_ip: string;
  gold_label: PlayedLabel;
  /** The protocols and ports that it used. Units with the same are taken to be alike. */
  services: string;
  has_unknown_flows: boolean;
}

/** A host gives few units of each kind, so that hosts weigh about the same in every figure. */
const mostPerHost = {
  positive: 5,
  mixed: 2,
  infected: 3,
  benignInInfectedCapture: 6,
  benignInCleanCapture: 10,
};
/** A third unit of nothing but NTP teaches no more than the first two. */
const mostAlikeBenign = 2;

/** The units that are played. It looks at labels and services alone, never at a contestant's score. */
export function chooseCases(candidates: readonly Candidate[]): Candidate[] {
  const notBenign = candidates.filter((unit) => unit.gold_label !== "benign");
  const infectedCaptures = new Set(notBenign.map((unit) => unit.capture));
  const hosts = groupBy(candidates, (unit) => `${unit.capture} ${unit.src_ip}`);

  return [...hosts.values()].flatMap((units) => {
    const labelled = (label: PlayedLabel): Candidate[] =>
      units.filter((unit) => unit.gold_label === label);
    const mixed = variedFirst(labelled("mixed")).slice(0, mostPerHost.mixed);
    const malicious = variedFirst(labelled("malicious")).slice(
      0,
      mostPerHost.positive - mixed.length,
    );
    const infected = variedFirst(labelled("infected")).slice(0, mostPerHost.infected);

    // On an infected host, an unknown flow may well be the malware's.
    const isClean = units.every((unit) => unit.gold_label === "benign");
    const surelyBenign = labelled("benign").filter((unit) => isClean || !unit.has_unknown_flows);
    const isInInfectedCapture = units.some((unit) => infectedCaptures.has(unit.capture));
    const mostBenign = isInInfectedCapture
      ? mostPerHost.benignInInfectedCapture
      : mostPerHost.benignInCleanCapture;
    const benign = variedFirst(surelyBenign, mostAlikeBenign).slice(0, mostBenign);
    return [...mixed, ...malicious, ...infected, ...benign];
  });
}

/** One unit of each set of services, then a second of each, and so on, in a fixed random order. */
function variedFirst(
  units: readonly Candidate[],
  mostAlike = Number.POSITIVE_INFINITY,
): Candidate[] {
  const shuffled = units.toSorted((a, b) =>
    compareText(sha256(a.eval_unit_id), sha256(b.eval_unit_id)),
  );
  return [...groupBy(shuffled, (unit) => unit.services).values()]
    .flatMap((alike) => alike.slice(0, mostAlike).map((unit, turn) => ({ unit, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ unit }) => unit);
}
