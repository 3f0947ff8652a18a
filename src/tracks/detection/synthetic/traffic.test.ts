import { describe, expect, test } from "vitest";
import { mean, sum } from "../../../support/numbers.js";
import { Random } from "../../../support/random.js";
import { attacks } from "./attacks/registry.js";
import { behaviours } from "./behaviours/registry.js";
import { createHost } from "./create-host.js";
import { repeat } from "./draws.js";
import { roles } from "./roles.js";
import { createSite } from "./site.js";

const site = createSite(new Random("site"));
const hour = { start: 1_700_000_000, end: 1_700_003_600 };
const hostFor = (seed, changes = {}) => ({
  ...createHost(new Random("host", seed), roles.workstation, site.hostAddresses[0], site, hour),
  ...hour,
  contacts: [
    { address: site.storage, port: 443 },
    { address: site.servers.shell, port: 22 },
  ],
  ...changes,
});

function isPossible(flow, host) {
  const whole = [
    flow.src_port,
    flow.dst_port,
    flow.bytes_in,
    flow.bytes_out,
    flow.pkts_in,
    flow.pkts_out,
  ];
  const fits = (bytes, packets) => bytes >= 28 * packets && bytes <= 1500 * packets;
  return (
    flow.src_ip === host.address &&
    typeof flow.dst_ip === "string" &&
    flow.dst_ip !== host.address &&
    flow.ts_start >= host.start &&
    flow.flow_duration_ms >= 0 &&
    whole.every((value) => Number.isSafeInteger(value) && value >= 0) &&
    Math.max(flow.src_port, flow.dst_port) <= 65535 &&
    flow.pkts_out > 0 &&
    fits(flow.bytes_out, flow.pkts_out) &&
    fits(flow.bytes_in, flow.pkts_in) &&
    (flow.protocol === "ICMP" || (flow.tcp_flags === "S0") === (flow.pkts_in === 0))
  );
}

describe.each(attacks.names())("the attack %s", (name) => {
  const attack = attacks.get(name);

  test.each([
    ["an ordinary host", {}],
    ["a host seen for a minute", { end: hour.start + 60 }],
    ["a host seen for an instant", { end: hour.start }],
    [
      "a lone IPv6 host",
      {
        address: "fd00::5",
        neighbours: [],
        contacts: [],
        remoteAddress: (random) => `2001:db8::${random.int(1, 9999)}`,
      },
    ],
  ])("gives possible flows, in order and in the window, from %s", (_, changes) => {
    for (let seed = 0; seed < 30; seed++) {
      const host = hostFor(seed, changes);
      const flows = attack.flows(new Random(seed), host, (seed % 3) / 2);
      expect(flows.length).toBeGreaterThan(0);
      expect(flows.filter((flow) => !isPossible(flow, host) || flow.ts_start > host.end)).toEqual(
        [],
      );
      expect(
        flows.every((flow, index) => index === 0 || flow.ts_start >= flows[index - 1].ts_start),
      ).toBe(true);
    }
  });

  test("depends on its arguments alone", () => {
    const host = hostFor(1);
    const flows = attack.flows(new Random(1), host, 0.2);
    expect(attack.flows(new Random(2), host, 0.2)).not.toEqual(flows);
    expect(attack.flows(new Random(1), host, 0.2)).toEqual(flows);
  });

  test("sends far more when loud", () => {
    const bytesAt = (loudness) =>
      mean(
        repeat(10, (seed) =>
          sum(
            attack.flows(new Random(seed), hostFor(seed), loudness).map((flow) => flow.bytes_out),
          ),
        ),
      );
    expect(bytesAt(1)).toBeGreaterThan(5 * bytesAt(0));
  });
});

test.each(behaviours.names())(
  "the behaviour %s gives possible flows, and some role has it",
  (name) => {
    for (let seed = 0; seed < 30; seed++) {
      const host = hostFor(seed);
      const flows = behaviours.get(name).flows(new Random(seed), host, site);
      expect(flows.length).toBeGreaterThan(0);
      expect(flows.filter((flow) => !isPossible(flow, host))).toEqual([]);
    }
    expect(Object.values(roles).some((role) => name in role.behaviours)).toBe(true);
  },
);
