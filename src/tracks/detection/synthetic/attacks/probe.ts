import type { Random } from "../../../../support/random.js";
import type { FlowFields } from "../../flow.js";
import type { HostContext } from "../host.js";
import { wireOf } from "../wire.js";

export type PortState = "open" | "closed" | "filtered";

/** One scanning tool: it crafts its own SYNs, or connects through the system and reads the banner. */
export function tcpProber(
  random: Random,
  host: HostContext,
): (call: { at: number; to: string; port: number }, state: PortState) => FlowFields {
  const wire = wireOf(random, host);
  const raw = random.chance(0.45);
  const craft = raw
    ? {
        rawBytes: random.pick([40, 44]),
        fromPort: random.chance(0.5) ? host.sourcePort(random, host.start) : undefined,
      }
    : {};
  const tries = raw ? 1 : random.int(1, 3);
  return (call, state) => {
    if (state === "filtered") return wire.unanswered({ ...call, ...craft, tries });
    if (state === "closed") return wire.refused({ ...call, ...craft });
    if (!raw)
      return wire.tcp({
        ...call,
        sent: random.int(0, 120),
        received: random.int(20, 400),
        seconds: random.logNormal(0.4, 1),
      });
    // Half open: SYN, SYN-ACK, and a reset from the scanner.
    const syn = wire.refused({ ...call, ...craft });
    return {
      ...syn,
      tcp_flags: "RSTO",
      pkts_out: 2,
      bytes_out: (syn.bytes_out ?? 0) + 40,
      bytes_in: 44,
    };
  };
}
