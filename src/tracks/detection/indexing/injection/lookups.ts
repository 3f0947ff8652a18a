import type { Random } from "../../../../support/random.js";
import { lookupLeadSeconds, reconnectPauseSeconds, webPorts } from "../../usual-services.js";
import type { LoggedFlow } from "./logged-flow.js";

/** A host's first connection to an address, or a later one after a pause. */
type Visit = "first" | "return";

/** The real lookups before one real connection. Each `start_us` is counted from that connection. */
type Lookups = LoggedFlow[];

/** What came before each of a host's real web connections. The list is empty where no lookup did. */
export type LookupHabit = Record<Visit, Lookups[]>;

const leadMicros = lookupLeadSeconds * 1e6;
/** A system often asks for a name's IPv4 and IPv6 addresses at once. */
const togetherMicros = 10_000;
const mostTogether = 3;

export const isLookup = (flow: LoggedFlow): boolean => flow.dst_port === 53;
export const isWeb = (flow: LoggedFlow): boolean => webPorts.includes(flow.dst_port ?? 0);

/** Follows one host's flows in time order. */
class Timeline {
  private readonly lastVisits = new Map<string, number>();
  private lookups: LoggedFlow[] = [];

  addLookup(lookup: LoggedFlow): void {
    const together = this.lookups.filter((one) => lookup.start_us - one.start_us <= togetherMicros);
    this.lookups = [...together, lookup].slice(-mostTogether);
  }

  /** Null for a connection so soon after the last that the system still knows the address. */
  addConnection({ dst_ip, start_us }: LoggedFlow): Visit | null {
    const last = this.lastVisits.get(dst_ip);
    this.lastVisits.set(dst_ip, start_us);
    if (last === undefined) return "first";
    return start_us - last >= reconnectPauseSeconds * 1e6 ? "return" : null;
  }

  lookupsBefore({ start_us }: LoggedFlow): Lookups {
    const relative = this.lookups.map((one) => ({ ...one, start_us: one.start_us - start_us }));
    return relative.filter((one) => -one.start_us <= leadMicros);
  }
}

/** Where times are whole seconds, a lookup and its connection may begin at the same time. */
function inTimeOrder(flows: readonly LoggedFlow[]): LoggedFlow[] {
  return flows.toSorted(
    (a, b) => a.start_us - b.start_us || Number(isLookup(b)) - Number(isLookup(a)),
  );
}

/** `flows` are one host's real lookups and web connections. */
export function learnLookupHabit(flows: readonly LoggedFlow[]): LookupHabit {
  const habit: LookupHabit = { first: [], return: [] };
  const timeline = new Timeline();
  for (const flow of inTimeOrder(flows)) {
    if (isLookup(flow)) {
      timeline.addLookup(flow);
      continue;
    }
    const visit = timeline.addConnection(flow);
    if (visit) habit[visit].push(timeline.lookupsBefore(flow));
  }
  return habit;
}

/**
 * The lookups that the host would have made for an attack's connections, in time order. Each
 * connection is given those of a real one, so their share, sizes and timing are the host's own.
 */
export function lookupsFor(
  random: Random,
  habit: LookupHabit,
  connections: readonly LoggedFlow[],
): Lookups[] {
  const timeline = new Timeline();
  return inTimeOrder(connections).flatMap((connection) => {
    const visit = timeline.addConnection(connection);
    if (visit === null || habit[visit].length === 0) return [];
    const lookups = random.pick(habit[visit]);
    // An exact copy of a real delay would show as a repeat.
    const stretch = random.between(0.9, 1);
    const timed = lookups.map((one) => ({
      ...one,
      start_us: connection.start_us + one.start_us * stretch,
      duration_us: one.duration_us && one.duration_us * stretch,
    }));
    return timed.length > 0 ? [timed] : [];
  });
}
