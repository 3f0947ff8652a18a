import ipaddr from "ipaddr.js";
import { countBy, unique } from "../../../../support/collections.js";
import type { Random } from "../../../../support/random.js";
import type { HostContext } from "../../synthetic/host.js";
import { type LoggedFlow, shapeOf } from "./logged-flow.js";
import type { Network } from "./real-network.js";

type Surroundings = Pick<HostContext, "resolver" | "neighbours" | "contacts" | "remoteAddress">;

const kindOf = (address: string): string =>
  /^\d+(\.\d+){3}$/.test(address)
    ? "ipv4"
    : address.includes(":") && ipaddr.IPv6.isValid(address)
      ? "ipv6"
      : "name";

/** Another address of the same provider. A range kept for documentation would give an attack away. */
function near(random: Random, address: string): string {
  if (kindOf(address) === "name") return address;
  const bytes = ipaddr.parse(address).toByteArray();
  const changed = random.chance(0.5)
    ? [random.int(1, 254)]
    : [random.int(0, 255), random.int(1, 254)];
  return ipaddr.fromByteArray([...bytes.slice(0, -changed.length), ...changed]).toString();
}

/** The addresses that a real host contacts, and others that it could. `calls` are flows that it began. */
export function surroundingsOf(
  host: string,
  calls: readonly LoggedFlow[],
  network: Network,
): Surroundings {
  const reachable = (addresses: readonly string[]): string[] =>
    addresses.filter(
      (address) =>
        address !== host && kindOf(address) === kindOf(host) && !/\.(0|255)$/.test(address),
    );
  const unicast = calls.filter(
    (flow) => network.sideOf(flow.dst_ip) !== "multicast" && flow.dst_ip !== host,
  );
  const peers = unique(unicast.map((flow) => flow.dst_ip));
  const neighbours = reachable(unique([...peers, ...network.inside])).filter(
    (peer) => network.sideOf(peer) === "inside",
  );
  const remote = reachable(unique([...peers, ...network.outside])).filter(
    (peer) => network.sideOf(peer) === "outside",
  );
  // A sensor that never sees the outside would not see an attack on it either.
  const anchors =
    [remote, neighbours, peers, [host]].find((addresses) => addresses.length > 0) ?? [];

  const lookups = [unicast, network.examples]
    .map((flows) =>
      flows.filter((flow) => flow.dst_port === 53 && reachable([flow.dst_ip]).length > 0),
    )
    .find((flows) => flows.length > 0);
  const [resolver] =
    [...countBy(lookups ?? [], (flow) => flow.dst_ip)].sort(([, a], [, b]) => b - a)[0] ?? [];
  return {
    resolver: resolver ?? neighbours[0] ?? anchors[0] ?? host,
    neighbours,
    contacts: unicast.flatMap((flow) =>
      shapeOf(flow) === "session" && flow.dst_port !== null
        ? [{ address: flow.dst_ip, port: flow.dst_port }]
        : [],
    ),
    remoteAddress(random) {
      const anchor = random.pick(anchors);
      const address = near(random, anchor);
      return address !== host && network.sideOf(address) === network.sideOf(anchor)
        ? address
        : anchor;
    },
  };
}
