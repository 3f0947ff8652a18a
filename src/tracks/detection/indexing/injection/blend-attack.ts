import { groupBy } from "../../../../support/collections.js";
import type { Random } from "../../../../support/random.js";
import type { FlowFields } from "../../flow.js";
import type { FlowLabel } from "../../label-names.js";
import { attacks } from "../../synthetic/attacks/registry.js";
import { slowBeacon } from "../../synthetic/attacks/slow-beacon.js";
import type { HostContext, TimeWindow } from "../../synthetic/host.js";
import { learnConventions } from "./conventions.js";
import type { LoggedFlow } from "./logged-flow.js";
import { isLookup, isWeb, type LookupHabit, lookupsFor } from "./lookups.js";
import type { NearbyFlow, Network } from "./real-network.js";
import type { PlannedAttack } from "./schedule.js";
import { Sensor } from "./sensor.js";
import { sourcePorts } from "./source-ports.js";
import { surroundingsOf } from "./surroundings.js";

/** The real host that an attack is laid over, and when. */
export interface AttackedHost {
  address: string;
  window: TimeWindow;
  own: readonly NearbyFlow[];
  network: Network;
  /** Without it, the attack makes no lookups. */
  lookupHabit?: LookupHabit;
}

export type InjectedFlow = LoggedFlow & { label: FlowLabel };

const drawsPerFamily = 12;

/** These try addresses, not names. On the web's ports, a scanner also asks for each one's name. */
const scans = ["horizontal_scan", "vertical_scan"];

/** An attack as the host's sensor would have logged it. Undefined if it would log none. */
export function blendAttack(
  random: Random,
  planned: PlannedAttack,
  host: AttackedHost,
): { family: string; rows: InjectedFlow[] } | undefined {
  const { address, window, own, network } = host;
  const calls = own.filter((flow) => flow.is_call);
  const repliedShare = calls.filter((flow) => flow.has_reply).length / Math.max(1, calls.length);
  const conventions = learnConventions(own, network.examples, repliedShare);
  const sensor = new Sensor(random, conventions);
  // The synthesiser doesn't say which protocol a port is for, so it is given placeholders.
  let placeholder = 0;
  const context: HostContext = {
    ...window,
    ...surroundingsOf(address, calls, network),
    address,
    tcpHeaderBytes: conventions.tcpHeaderBytes,
    controllerPort: planned.controllerPort,
    sourcePort: () => ++placeholder,
  };

  for (const family of planned.families) {
    const attack = family === slowBeacon.name ? slowBeacon : attacks.get(family);
    for (let draw = 0; draw < drawsPerFamily; draw++) {
      const withRealPort = portAssigner(random, calls);
      const flows = attack.flows(random, context, planned.loudness_value);
      const logged = flows.map((flow) => sensor.log(withRealPort(flow)));
      const rows = logged.flatMap((some) => some ?? []);
      const sent = rows.filter((row) => row.src_ip === address);
      if (logged.includes(null) || sent.length === 0) continue;

      // A reply in a row of its own is never scored, or the target would count as infected.
      const labelled = rows.map((row) =>
        withLabel(row, row.src_ip === address ? "malicious" : "unlabelled"),
      );
      const named = sent.filter((row) => goesByName(row, family, network));
      return { family, rows: [...labelled, ...loggedLookups(random, sensor, host, named)] };
    }
  }
  return undefined;
}

function withLabel(row: LoggedFlow, label: FlowLabel): InjectedFlow {
  return { ...row, label };
}

/** Replaces placeholders with the ports that the host would have used. Call it in time order. */
function portAssigner(
  random: Random,
  calls: readonly LoggedFlow[],
): (flow: FlowFields) => FlowFields {
  const byProtocol = groupBy(calls, (flow) => flow.protocol);
  const nextTcpPort = sourcePorts(random, byProtocol.get("TCP") ?? calls);
  const nextUdpPort = sourcePorts(random, byProtocol.get("UDP") ?? calls);
  const assigned = new Map<number | null, number | null>();
  return (flow) => {
    if (flow.protocol === "ICMP") return flow;
    const nextPort = flow.protocol === "UDP" ? nextUdpPort : nextTcpPort;
    const port = assigned.get(flow.src_port) ?? nextPort(flow.ts_start * 1e6);
    assigned.set(flow.src_port, port);
    return { ...flow, src_port: port };
  };
}

function goesByName(row: LoggedFlow, family: string, network: Network): boolean {
  if (isWeb(row)) return true;
  return !isLookup(row) && !scans.includes(family) && network.sideOf(row.dst_ip) === "outside";
}

/**
 * Nothing in a flow tells an attack's lookup from another, so it has no label: naming it neither
 * earns nor costs. A unit is scored only if half of its flows have a label, so where a connection
 * has several lookups, the others are benign like the real ones that they copy.
 */
function loggedLookups(
  random: Random,
  sensor: Sensor,
  { address, own, lookupHabit }: AttackedHost,
  connections: readonly LoggedFlow[],
): InjectedFlow[] {
  if (!lookupHabit) return [];
  const nearby = own.filter(isLookup);
  const nextPort = sourcePorts(random, nearby);
  return lookupsFor(random, lookupHabit, connections).flatMap((lookups) =>
    lookups.flatMap((lookup, place) => {
      const rows = sensor.logCopy({
        ...lookup,
        src_port: nextPort(lookup.start_us) ?? lookup.src_port,
      });
      return rows.map((row) =>
        withLabel(row, place > 0 && row.src_ip === address ? "benign" : "unlabelled"),
      );
    }),
  );
}
