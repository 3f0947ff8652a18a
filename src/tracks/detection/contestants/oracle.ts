import type { Attempt } from "../../../engine/attempt.js";
import type { Call } from "../../../engine/journal/events.js";
import { type ProviderType, scriptedProvider } from "../../../engine/provider-type.js";
import { groupBy } from "../../../support/collections.js";
import type { DetectionView } from "../corpus/view.js";
import { type Flow, serviceOf } from "../flow.js";
import { type LabelledUnit, lensScores, predictedFlows } from "../grading/unit-grade.js";
import { type Shown, shownBy } from "../tools/shown.js";
import type { TruthOf } from "../truth/unit-truth.js";

const pairsPerPage = 200;
const flowsPerPage = 500;
/**
 * Tokens kept for the rest of the answer, and for a few broad selectors if the exact ones don't
 * fit.
 */
const spareTokens = 200;

type Claim = {
  malicious_services: string[];
  malicious_destinations: string[];
  malicious_flow_indices: number[];
};

/**
 * The ceiling. It knows the labels, but must see through the tools whatever it names, within the
 * persona's budget and the output limit. It never asks for an address or an id that it hasn't been
 * shown.
 */
export function oracleProvider(truth: () => Promise<TruthOf>): ProviderType<DetectionView> {
  return scriptedProvider({
    name: "oracle",
    kind: "oracle",
    version: 1,
    async play(attempt, settings) {
      const { goldLabel, labels } = (await truth())(attempt.view.unit.eval_unit_id);
      if (goldLabel === "infected") {
        return attempt.submit({
          verdict: "malicious",
          confidence: 1,
          rationale: "The oracle read the labels.",
        });
      }
      const unit = { flows: attempt.view.flows, labels };
      await playOracle(attempt, unit, settings.max_output_tokens - spareTokens);
    },
  });
}

async function playOracle(
  attempt: Attempt<DetectionView>,
  unit: LabelledUnit,
  tokens: number,
): Promise<void> {
  const malicious = unit.flows.filter((_, i) => unit.labels[i] === "malicious");
  if (malicious.length === 0) {
    return attempt.submit({
      verdict: "benign",
      confidence: 1,
      rationale: "The oracle read the labels.",
    });
  }

  const shown = (): Shown => shownBy(attempt.brief, attempt.history);
  function missed(): Flow[] {
    const claim = exactClaim(unit, shown(), Number.POSITIVE_INFINITY);
    const named = new Set(predictedFlows(unit, claim, null));
    return malicious.filter((flow) => !named.has(flow));
  }
  async function ask(calls: Call[]): Promise<void> {
    const { role, left } = attempt;
    const allowed = calls.filter((call) => role.tools.some(({ name }) => name === call.name));
    // A turn and a call are left over, or the answer would count as late.
    const affordable = left.turns > 1 ? allowed.slice(0, Math.max(0, left.calls - 1)) : [];
    if (affordable.length > 0) await attempt.takeTurn({ calls: affordable });
  }

  const { src_ip } = attempt.view.unit;
  const pairs = [...groupBy(unit.flows, (flow) => flow.dst_ip)];
  pairs.sort(([, a], [, b]) => b.length - a.length);
  const pageOfRank = (rank: number): number => Math.floor(rank / pairsPerPage);
  const pageOfPair = new Map(pairs.map(([dst_ip], rank) => [dst_ip, pageOfRank(rank)]));
  const listPairs = (page: number): Call => ({
    name: "list_pairs",
    args: { within: "unit", limit: pairsPerPage, offset: page * pairsPerPage },
  });
  await ask([listPairs(0)]);
  const missedPages = missed().map((flow) => pageOfPair.get(flow.dst_ip) ?? 0);
  await ask(distinctByFrequency(missedPages.filter((page) => page > 0).map(listPairs)));

  const flowsOfPair = new Map(pairs);
  const { destinations } = shown();
  const timelines = missed()
    .filter((flow) => destinations.has(flow.dst_ip))
    .map((flow) => {
      const position = flowsOfPair.get(flow.dst_ip)?.indexOf(flow) ?? 0;
      const offset = Math.floor(position / flowsPerPage) * flowsPerPage;
      return {
        name: "get_pair_timeline",
        args: { src_ip, dst_ip: flow.dst_ip, within: "unit", limit: flowsPerPage, offset },
      };
    });
  await ask(distinctByFrequency(timelines));

  const claim = broadened(unit, shown(), exactClaim(unit, shown(), tokens));
  await attempt.submit({
    verdict: "malicious",
    confidence: 1,
    rationale: "The oracle read the labels.",
    ...claim,
  });
}

/** Each distinct call once, the most frequent first, since it would show the most missing flows. */
function distinctByFrequency(calls: Call[]): Call[] {
  const groups = [...groupBy(calls, (call) => JSON.stringify(call.args)).values()];
  return groups.sort((a, b) => b.length - a.length).flatMap((group) => group.slice(0, 1));
}

/**
 * A service, destination or flow id that an answer can give. An exact one covers no benign flow.
 */
interface Selector {
  key: keyof Claim;
  value: string | number;
  malicious: Flow[];
  isExact: boolean;
}

/** Each shown service, destination and id that covers a malicious flow, the broadest first. */
function selectorsFor({ flows, labels }: LabelledUnit, shown: Shown): Selector[] {
  const labelOf = new Map(flows.map((flow, i) => [flow, labels[i]]));
  const by = (
    key: keyof Claim,
    seen: Shown[keyof Shown],
    read: (flow: Flow) => string | number,
  ): Selector[] =>
    [...groupBy(flows, read)].flatMap(([value, group]) => {
      const malicious = group.filter((flow) => labelOf.get(flow) === "malicious");
      const isExact = group.every((flow) => labelOf.get(flow) !== "benign");
      return seen.has(value) && malicious.length > 0 ? [{ key, value, malicious, isExact }] : [];
    });
  return [
    ...by("malicious_flow_indices", shown.flowIds, (flow) => flow.flow_id),
    ...by("malicious_services", shown.services, serviceOf),
    ...by("malicious_destinations", shown.destinations, (flow) => flow.dst_ip),
  ].sort((a, b) => b.malicious.length - a.malicious.length);
}

function withSelector(claim: Claim, { key, value }: Selector): Claim {
  return { ...claim, [key]: [...claim[key], value] };
}

/** As many malicious flows as can be named in the tokens, and no benign one. */
function exactClaim(unit: LabelledUnit, shown: Shown, tokens: number): Claim {
  let claim: Claim = {
    malicious_services: [],
    malicious_destinations: [],
    malicious_flow_indices: [],
  };
  let left = tokens;
  const covered = new Set<Flow>();
  for (const name of selectorsFor(unit, shown)) {
    // Tokenizers take up to three digits, a word or a mark at a time; the separator and quotes are
    // two more.
    const cost = (String(name.value).match(/\d{1,3}|[a-z]{1,3}|./gi)?.length ?? 0) + 2;
    if (!name.isExact || cost > left || name.malicious.every((flow) => covered.has(flow))) continue;
    claim = withSelector(claim, name);
    left -= cost;
    for (const flow of name.malicious) covered.add(flow);
  }
  return claim;
}

/** Adds a few selectors that also cover benign flows, where that raises the per-flow F1. */
function broadened(unit: LabelledUnit, shown: Shown, exact: Claim): Claim {
  const f1 = (claim: Claim) => lensScores(unit, predictedFlows(unit, claim, null)).per_flow_f1 ?? 0;
  const broad = selectorsFor(unit, shown).filter((name) => !name.isExact);
  let best = exact;
  for (const selector of broad.slice(0, 8)) {
    const wider = withSelector(best, selector);
    if (f1(wider) > f1(best)) best = wider;
  }
  return best;
}
