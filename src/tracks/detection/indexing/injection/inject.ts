import { countBy, unique } from "../../../../support/collections.js";
import type { Database } from "../../../../support/database.js";
import { UserError } from "../../../../support/errors.js";
import type { JobOptions } from "../../../../support/log.js";
import { round } from "../../../../support/numbers.js";
import { Random } from "../../../../support/random.js";
import { createTable, createView, type Table } from "../../../../support/tables.js";
import { counted } from "../../../../support/text.js";
import { serviceOf } from "../../flow.js";
import type { FlowTables, ReadFlowRow } from "../../formats/tables.js";
import type { InjectedAttack } from "../../truth/manifest.js";
import { blendAttack } from "./blend-attack.js";
import { type LoggedFlow, loggedColumns } from "./logged-flow.js";
import { type RealHost, RealNetwork } from "./real-network.js";
import { activeStretches, orderAttacks, placeWindows } from "./schedule.js";

export interface InjectionRequest {
  count: number;
  seed: number;
  captureNames: ReadonlyMap<string, string>;
}

const mostAttacks = 5000;
const enoughCalls = 50;

/** Busy, clean clients inside the network, as far as there are any. Half are spared, to measure false alarms on. */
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
  for (const host of all) if ((await real.around(host)).sideOf(host.src_ip) === "inside") inside.add(host);
  const insiders = prefer(all, (host) => inside.has(host));
  const busy = prefer(insiders, ({ calls }) => calls >= Math.min(enoughCalls, (insiders[0]?.calls ?? 0) / 2));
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

/** A reply in a row of its own is seen but never scored, or the attack's target would count as an infected host. */
function store(
  database: Database,
  injected: Table<ReadFlowRow>,
  host: RealHost,
  id: number,
  family: string,
  rows: LoggedFlow[],
): Promise<void> {
  const types = loggedColumns.map((column) => [column, /_ip$|protocol|flags/.test(column) ? "VARCHAR" : "BIGINT"]);
  return database.run(
    `INSERT INTO ${injected} BY NAME SELECT *, $capture AS capture, ${-id} AS origin,
      CASE WHEN src_ip = $host THEN 'malicious' ELSE 'unlabelled' END AS label, CASE WHEN src_ip = $host THEN $family END AS family
    FROM (SELECT unnest(from_json($rows, '[${JSON.stringify(Object.fromEntries(types))}]'), recursive := true))`,
    { rows: JSON.stringify(rows), capture: host.capture, host: host.src_ip, family },
  );
}

/** Gives the flows as they are, and those of synthetic attacks. The attacks' addresses are added to `addresses`. */
export async function injectAttacks(
  database: Database,
  { flows, addresses }: FlowTables<ReadFlowRow>,
  { count, seed, captureNames }: InjectionRequest,
  job: JobOptions,
): Promise<{ flows: Table<ReadFlowRow>; attacks: InjectedAttack[]; warnings: string[] }> {
  if (!Number.isInteger(count) || count < 1 || count > mostAttacks)
    throw new UserError(`--inject takes a number of attacks from 1 to ${mostAttacks}, such as 36.`);
  const random = new Random("injection", seed);
  const real = new RealNetwork(database, flows);
  const hosts = await chooseHosts(random.fork("hosts"), real, count);
  await real.focusOn(hosts);
  const injected = await createTable<ReadFlowRow>(database, "injected", `FROM ${flows} LIMIT 0`);

  const orders = orderAttacks(random.fork("orders"), count).map((order, n) => ({ ...order, id: n + 1 }));
  // Dealt at random, so that no host has all the loud ones.
  const dealt = random.fork("deal").shuffled(orders);
  const attacks: InjectedAttack[] = [];
  let cramped = 0;
  for (const [place, host] of hosts.entries()) {
    const own = dealt.filter((_, n) => n % hosts.length === place);
    const { windows, crowded } = placeWindows(
      random.fork("windows", place),
      activeStretches(await real.activeMinutes(place)),
      own.length,
    );
    if (crowded) cramped++;
    for (const [n, window] of windows.entries()) {
      job.signal?.throwIfAborted();
      const order = own[n] as (typeof own)[number];
      const { id, loudness, loudness_value } = order;
      const scene = {
        address: host.src_ip,
        window,
        own: await real.flowsNear(place, window),
        network: await real.around(host),
      };
      const attack = blendAttack(random.fork("attack", id), order, scene);
      if (!attack) {
        throw new UserError(
          `No attack can pass for the traffic of ${host.src_ip}, which has no whole connection to imitate: give longer logs, or another --seed.`,
        );
      }
      await store(database, injected, host, id, attack.family, attack.rows);
      attacks.push({
        ...{ id, family: attack.family, loudness, loudness_value: round(loudness_value, 2) },
        ...{ capture: captureNames.get(host.capture) ?? host.capture, src_ip: host.src_ip },
        ...describe(attack.rows.filter((row) => row.src_ip === host.src_ip)),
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
  const crowding = `On ${counted(cramped, "host")}, the attacks fill over half of the active time, which makes them easier to find. Give longer logs, or a smaller --inject.`;
  return { flows: attacked, attacks: attacks.sort((a, b) => a.id - b.id), warnings: cramped > 0 ? [crowding] : [] };
}

export function injectionCaveat(count: number): string {
  return (
    `The positives include ${counted(count, "synthetic attack")}, injected into real traffic. The encoder and trees were ` +
    "trained on the same synthesiser, and have a home advantage on them."
  );
}
