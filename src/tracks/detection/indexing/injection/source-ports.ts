import type { Random } from "../../../../support/random.js";
import type { LoggedFlow } from "./logged-flow.js";

/** Gives the source port of a flow that begins at a time, in microseconds. Call it in time order. */
type NextPort = (at: number) => number | null;

const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;

/** Chooses ports as the host's system does in `calls`: real flows of one protocol, in time order. */
export function sourcePorts(random: Random, calls: readonly LoggedFlow[]): NextPort {
  const used = calls.flatMap(({ start_us, src_port }) =>
    src_port === null ? [] : [{ at: start_us, port: src_port }],
  );
  const ports = [...new Set(used.map(({ port }) => port))].sort((a, b) => a - b);
  const [lowest, highest] = [ports[0], ports.at(-1)];
  if (lowest === undefined || highest === undefined) return () => null;

  // Linux keeps even ports for outgoing connections.
  const odd = ports.filter((port) => port % 2 === 1).length / ports.length;
  const step = ports.length >= 8 && (odd < 0.1 || odd > 0.9) ? 2 : 1;
  const jumps = used
    .slice(1)
    .map(({ port }, i) => Math.abs(port - (used[i]?.port ?? port)))
    .filter((jump) => jump > 0);
  if (median(jumps) > 100) {
    const reach = Math.ceil((highest - lowest) / ports.length) + 50;
    return () => {
      const near = random.pick(ports);
      const port = near + step * Math.round(random.between(-reach, reach) / step);
      return [port, 2 * near - port].find((one) => one >= lowest && one <= highest) ?? near;
    };
  }

  // The system counts upwards, so each flow takes the port after that of the flow before it, real or not.
  let passed = 0;
  let port = used[0]?.port ?? lowest;
  const top = Math.min(65_535, Math.max(highest, lowest + 2000));
  return (at) => {
    const before = port;
    for (let real = used[passed]; real && real.at <= at; real = used[++passed]) port = real.port;
    if (port < before && before - port < 2000) port = before;
    port = port + step > top ? lowest : port + step;
    return port;
  };
}
