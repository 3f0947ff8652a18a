import type { Attempt } from "../../../engine/attempt.js";
import type { Call } from "../../../engine/journal/events.js";
import { scriptedProvider } from "../../../engine/provider-type.js";
import { columnOf, isTable, recordsOf, type Table } from "../../../engine/table.js";
import { groupBy, unique } from "../../../support/collections.js";
import type { JsonObject } from "../../../support/json.js";
import { sum } from "../../../support/numbers.js";
import type { DetectionView } from "../corpus/view.js";
import { rhythmOf } from "../rhythm.js";
import { type Finding, findings, type PairFacts, pairsToInspect } from "./mock-rules.js";

type Analyst = Omit<Attempt<DetectionView>, "view">;

/** How strong a finding each persona wants before it raises an alarm. */
const alarmAt: Record<string, number> = {
  soc_analyst: 0.65,
  threat_analyst: 0.55,
  adversary_hunter: 0.45,
  detection_engineer: 0.7,
};
const fewestFlowsForRhythm = 5;

/**
 * A scripted analyst.
 * It knows only its brief and what its tools return, and decides by fixed rules.
 */
export const mockProvider = scriptedProvider<DetectionView>({
  name: "mock",
  kind: "scripted",
  version: 1,
  play: playMock,
});

async function playMock(analyst: Analyst): Promise<void> {
  const { flows } = analyst.brief;
  const pairs = isTable(flows) ? pairsFromFlows(flows) : await investigate(analyst);
  const found = pairs.length > 0 ? findings(pairs) : findingsFromSize(analyst.brief);
  const alarms = found.filter(({ strength }) => strength >= (alarmAt[analyst.role.persona] ?? 0.6));
  const strongest = Math.max(0.15, ...found.map(({ strength }) => strength));
  const reasons = alarms.slice(0, 5).map(({ reason }) => reason);
  await analyst.submit({
    verdict: alarms.length > 0 ? "malicious" : "benign",
    confidence: Math.max(0.5, alarms.length > 0 ? strongest : 1 - strongest),
    rationale: `Scripted analyst: ${reasons.join("; ") || "no rule fired strongly enough"}.`,
    malicious_destinations: unique(alarms.flatMap(({ destination }) => destination ?? [])),
    malicious_services: unique(alarms.flatMap(({ service }) => service ?? [])),
  });
}

/** Lists the pairs in one turn, and checks the timing of the most suspect in another. */
async function investigate(analyst: Analyst): Promise<PairFacts[]> {
  const src_ip = analyst.brief.src_ip ?? null;
  const [listed, rare] = await ask(analyst, [
    { name: "list_pairs", args: { within: "unit", limit: 10 * Math.min(20, analyst.left.calls) } },
    { name: "rarity_stats", args: { scope: { src_ip } } },
  ]);
  const pairs = isTable(listed) ? recordsOf<PairFacts>(listed) : [];
  const ports = isTable(rare?.rarest_ports) ? recordsOf(rare.rarest_ports) : [];
  const rarePorts = ports.filter((port) => port.distinct_sources === 1);
  const rareServices = new Set(rarePorts.map((port) => port.service));
  for (const pair of pairs) pair.isRare = rareServices.has(pair.services[0]);

  const tool = has(analyst, "pair_stats") ? "pair_stats" : "get_pair_timeline";
  const suspects = pairsToInspect(pairs)
    .filter((pair) => pair.flow_count >= fewestFlowsForRhythm)
    .slice(0, Math.floor(analyst.left.calls / 2));
  const details = await ask(
    analyst,
    suspects.map(({ dst_ip }) => ({ name: tool, args: { src_ip, dst_ip, within: "unit" } })),
  );
  suspects.forEach((pair, i) => {
    const result = details[i];
    pair.regular_share = isTable(result)
      ? rhythmOf(columnOf(result, "t") as number[]).regular_share
      : (result?.regular_share as number | null);
  });
  return pairs;
}

function has(analyst: Analyst, tool: string): boolean {
  return analyst.role.tools.some(({ name }) => name === tool);
}

/**
 * Makes in one turn the calls that the persona may and can afford, and gives a result, or nothing,
 * for each.
 */
async function ask(analyst: Analyst, calls: Call[]): Promise<(JsonObject | undefined)[]> {
  const affordable = analyst.left.turns > 1 ? Math.max(0, analyst.left.calls - 1) : 0;
  const made = calls.filter((call) => has(analyst, call.name)).slice(0, affordable);
  const answered = made.length > 0 ? await analyst.takeTurn({ calls: made }) : [];
  return calls.map((call) => answered[made.indexOf(call)]?.result);
}

type ListedFlow = {
  dst_ip: string;
  service: string;
  t: number;
  bytes_out: number | null;
  bytes_in: number | null;
};

function pairsFromFlows(table: Table): PairFacts[] {
  const byDestination = groupBy(recordsOf<ListedFlow>(table), (flow) => flow.dst_ip);
  return [...byDestination].map(([dst_ip, flows]) => {
    const times = flows.map((flow) => flow.t);
    const services = unique(flows.map((flow) => flow.service));
    const replies = flows.flatMap((flow) => flow.bytes_in ?? []);
    return {
      dst_ip,
      flow_count: flows.length,
      unanswered: replies.filter((bytes) => bytes === 0).length,
      bytes_out: sum(flows.flatMap((flow) => flow.bytes_out ?? [])),
      bytes_in: replies.length > 0 ? sum(replies) : null,
      distinct_dst_ports: services.length,
      first_t: Math.min(...times),
      last_t: Math.max(...times),
      services,
      regular_share: flows.length >= fewestFlowsForRhythm ? rhythmOf(times).regular_share : null,
    };
  });
}

/** With no flows to look at, all that is left is the unit's size. */
function findingsFromSize({ distinct_destinations, flow_count }: JsonObject): Finding[] {
  const isLarge = Number(distinct_destinations ?? 1) >= 50 || Number(flow_count) >= 500;
  return isLarge ? [{ strength: 0.7, reason: "the unit is unusually large" }] : [];
}
