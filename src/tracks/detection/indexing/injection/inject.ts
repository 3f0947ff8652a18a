import { countBy, unique } from "../../../../support/collections.js";
import type { Database } from "../../../../support/database.js";
import { UserError } from "../../../../support/errors.js";
import type { JobOptions } from "../../../../support/log.js";
import { round } from "../../../../support/numbers.js";
import { Random } from "../../../../support/random.js";
import { createTable, createView, type Table } from "../../../../support/tables.js";
import { serviceOf } from "../../flow.js";
import type { FlowTables, ReadFlowRow } from "../../formats/tables.js";
import type { InjectedAttack } from "../../truth/manifest.js";
import { blendAttack, type InjectedFlow } from "./blend-attack.js";
import { type LoggedFlow, loggedColumns } from "./logged-flow.js";
import { learnLookupHabit } from "./lookups.js";
import { crowdingWarnings, oneHostWarnings } from "./notices.js";
import { type RealHost, RealNetwork } from "./real-network.js";
import { activePeriods, isSlow, planAttacks, scheduleAttacks } from "./schedule.js";
import type { InjectionVersion } from "./version.js";

export interface InjectionRequest {
  count: number;
  seed: number;
  version: InjectionVersion;
  captureNames: ReadonlyMap<string, string>;
}

const mostAttacks = 5000;
const enoughCalls = 50;
/** How many of its host's real flows an attack learns from. */
const nearbyFlows = { short: 1500, slow: 20_000 };

/**
 * Busy, clean clients inside the network, as far as there are any.
 * Half are left clean, to measure false alarms on.
 */
async function chooseHosts(random: Random, real: RealNetwork, count: number): Promise<RealHost[]> {
  const prefer = (hosts: RealHost[], test: (host: RealHost) => boolean): RealHost[] =>
    hosts.some(test) ? hosts.filter(test) : hosts;
  const all = await real.hosts();
  if (all.length === 0) {
    throw new UserError(
      "--inject needs hosts with benign TCP or UDP flows to lay attacks over, and there are none. If the logs have no labels, add --assume benign.",
    );
  }
  const inside = new Set<RealHost>();
  for (const host of all)
    if ((await real.networkOf(host)).sideOf(host.src_ip) === "inside") inside.add(host);
  const insiders = prefer(all, (host) => inside.has(host));
  const busy = prefer(
    insiders,
    ({ calls }) => calls >= Math.min(enoughCalls, (insiders[0]?.calls ?? 0) / 2),
  );
  const fit = prefer(busy, (host) => !host.is_infected);
  return random.shuffled(fit).slice(0, Math.min(count, Math.ceil(fit.length / 2)));
}

function describe(
  rows: readonly LoggedFlow[],
): Omit<InjectedAttack, "id" | "family" | "loudness" | "loudness_value" | "capture" | "src_ip"> {
  const destinations = unique(rows.map((row) => row.dst_ip));
  const times = rows.map((row) => row.start_us / 1e6);
  return {
    ts_start_min: Math.min(...times),
    ts_start_max: Math.max(...times),
    flow_count: rows.length,
    distinct_destinations: destinations.length,
    destinations: destinations.slice(0, 5),
    services: [...countBy(rows, serviceOf)]
      .sort(([, a], [, b]) => b - a)
      .slice(0, 5)
      .map(([service]) => service),
  };
}

function store(
  database: Database,
  injected: Table<ReadFlowRow>,
  host: RealHost,
  id: number,
  family: string,
  rows: InjectedFlow[],
): Promise<void> {
  const isText = (column: string): boolean => /_ip$|protocol|flags|label/.test(column);
  const types = [...loggedColumns, "label"].map((column) => [
    column,
    isText(column) ? "VARCHAR" : "BIGINT",
  ]);
  const schema = JSON.stringify([Object.fromEntries(types)]);
  return database.run(
    `INSERT INTO ${injected} BY NAME
    SELECT *, $capture AS capture, ${-id} AS origin,
      CASE WHEN label = 'malicious' THEN $family END AS family
    FROM (SELECT unnest(from_json($rows, '${schema}'), recursive := true))`,
    { rows: JSON.stringify(rows), capture: host.capture, family },
  );
}

/** Gives the real flows and those of synthetic attacks, whose addresses it adds to `addresses`. */
export async function injectAttacks(
  database: Database,
  { flows, addresses }: FlowTables<ReadFlowRow>,
  { count, seed, version, captureNames }: InjectionRequest,
  job: JobOptions,
): Promise<{ flows: Table<ReadFlowRow>; attacks: InjectedAttack[]; warnings: string[] }> {
  if (!Number.isInteger(count) || count < 1 || count > mostAttacks)
    throw new UserError(`--inject takes a number of attacks from 1 to ${mostAttacks}, such as 36.`);
  const random = new Random("injection", seed);
  const real = new RealNetwork(database, flows);
  const hosts = await chooseHosts(random.fork("hosts"), real, count);
  await real.selectHosts(hosts);
  const injected = await createTable<ReadFlowRow>(database, "injected", `FROM ${flows} LIMIT 0`);

  // Shuffled, so that no host has all the loud ones.
  const plans = random.fork("deal").shuffled(planAttacks(random.fork("orders"), count, version));
  const attacks: InjectedAttack[] = [];
  let crowdedHosts = 0;
  for (const [place, host] of hosts.entries()) {
    const own = plans.filter((_, n) => n % hosts.length === place);
    const periods = activePeriods(await real.activeMinutes(place));
    const { placed, isCrowded } = scheduleAttacks(random.fork("windows", place), periods, own);
    if (isCrowded) crowdedHosts++;
    const lookupHabit =
      version === 1 ? undefined : learnLookupHabit(await real.lookupsAndWebCalls(place));
    for (const { attack: planned, window } of placed) {
      job.signal?.throwIfAborted();
      const { id, loudness, loudness_value } = planned;
      const attack = blendAttack(random.fork("attack", id), planned, {
        address: host.src_ip,
        window,
        own: await real.flowsNear(place, window, nearbyFlows[isSlow(planned) ? "slow" : "short"]),
        network: await real.networkOf(host),
        lookupHabit,
      });
      if (!attack) {
        throw new UserError(
          `No attack can pass for the traffic of ${host.src_ip}, which has no whole connection to imitate: give longer logs, or another --seed.`,
        );
      }
      await store(database, injected, host, id, attack.family, attack.rows);
      attacks.push({
        id,
        family: attack.family,
        loudness,
        loudness_value: round(loudness_value, 2),
        capture: captureNames.get(host.capture) ?? host.capture,
        src_ip: host.src_ip,
        ...describe(attack.rows.filter((row) => row.label === "malicious")),
      });
      job.onProgress?.({ done: attacks.length, total: count, note: "attacks injected" });
    }
  }
  await real.close();
  await database.run(
    `INSERT INTO ${addresses} SELECT unnest([src_ip, dst_ip]) FROM ${injected} EXCEPT FROM ${addresses}`,
  );
  const attacked = await createView<ReadFlowRow>(
    database,
    "attacked_flows",
    `FROM ${flows} UNION ALL FROM ${injected}`,
  );
  attacks.sort((a, b) => a.id - b.id);
  const warnings = [...crowdingWarnings(crowdedHosts), ...oneHostWarnings(attacks)];
  return { flows: attacked, attacks, warnings };
}
