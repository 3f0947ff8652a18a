/**
 * A flow file of 24 hosts with three units each. Every third host is infected, and one of its units is malicious.
 * `change(flow, host)` gives fields to alter.
 */
export function smallNetwork(change = (_flow, _host) => ({})) {
  const flows = Array.from({ length: 24 * 3 * 2 }, (_, n) => {
    const [host, unit] = [Math.floor(n / 6), Math.floor(n / 2) % 3];
    const flow = {
      src_ip: `10.0.0.${host + 1}`,
      dst_ip: `203.0.${host}.${unit + 1}`,
      ts_start: 1_700_000_000 + (n % 2),
      protocol: "TCP",
      dst_port: 443,
      label: host % 3 === 0 && unit === 0 ? "malicious" : "benign",
    };
    return { ...flow, ...change(flow, host) };
  });
  return [Object.keys(flows[0]), ...flows.map(Object.values)]
    .map((cells) => `${cells.join(",")}\n`)
    .join("");
}
