import { describe, expect, it } from "vitest";
import { featureCount, featuresOf } from "./flow-features.js";
import { habitsOf } from "./habits.js";
import { outcomeOf } from "./outcome.js";

const flow = (changes = {}) => ({
  src_ip: "10.0.0.5",
  dst_ip: "198.51.100.7",
  ts_start: 1000,
  protocol: "TCP",
  src_port: 50000,
  dst_port: 443,
  bytes_in: 4000,
  bytes_out: 900,
  pkts_in: 8,
  pkts_out: 9,
  tcp_flags: "SF",
  flow_duration_ms: 300,
  sampling_rate: 1,
  ...changes,
});

describe("outcomes", () => {
  it.each([
    ["answered", "Zeek", { tcp_flags: "SF" }],
    ["answered", "Argus", { tcp_flags: "FSPA_FSPA" }],
    ["answered", "no flags", { tcp_flags: null }],
    ["unanswered", "Zeek", { tcp_flags: "S0", bytes_in: 0 }],
    ["unanswered", "Argus", { tcp_flags: "S_", bytes_in: 0 }],
    ["unanswered", "one direction", { tcp_flags: "S", bytes_in: null, bytes_out: 60, pkts_out: 1 }],
    ["unknown", "AWS, where a SYN with data is a session", { tcp_flags: "S", bytes_in: null }],
    ["unanswered", "UDP", { protocol: "UDP", bytes_in: 0 }],
    ["refused", "Zeek", { tcp_flags: "REJ", bytes_in: 120 }],
    ["refused", "Argus", { tcp_flags: "S_RA", bytes_in: 180 }],
    ["refused", "no flags", { tcp_flags: null, bytes_in: 40 }],
    ["stray", "Zeek", { tcp_flags: "OTH", bytes_in: 0 }],
    ["stray", "Argus", { tcp_flags: "FA_", bytes_in: 0 }],
    ["unknown", "one direction", { tcp_flags: "FSPA", bytes_in: null }],
  ])("reads %s from %s", (outcome, _, changes) => {
    expect(outcomeOf(flow(changes))).toBe(outcome);
  });
});

describe("features", () => {
  const calls = [0, 60, 120, 181, 240].map((ts_start) => flow({ ts_start }));

  it("are the same from Zeek's flags and packets as from Argus's", () => {
    const argus = calls.map((call) => ({
      ...call,
      tcp_flags: "FSPA_FSPA",
      pkts_in: null,
      pkts_out: null,
    }));
    expect(featuresOf(argus)).toEqual(featuresOf(calls));
  });

  it("are finite, a whole row a flow, whatever the format lacks", () => {
    const { src_ip, dst_ip, ts_start, ...optional } = flow();
    const bare = flow(Object.fromEntries(Object.keys(optional).map((key) => [key, null])));
    const rows = featuresOf([bare, flow({ bytes_out: 1e15, flow_duration_ms: -1 }), flow()]);
    expect(rows.length).toBe(3 * featureCount);
    expect(rows.every(Number.isFinite)).toBe(true);
    // The last column says that a flow went where the one before did: it is in place only if each row is whole.
    expect([0, 1, 2].map((row) => rows[(row + 1) * featureCount - 1])).toEqual([0, 1, 1]);
  });

  it("take in the host's habits, which survive being posted to a thread", () => {
    const unit = calls.slice(0, 1);
    const habits = habitsOf(calls);
    expect(featuresOf(unit, habits)).not.toEqual(featuresOf(unit));
    expect(featuresOf(unit, structuredClone(habits))).toEqual(featuresOf(unit, habits));
  });

  it("cope with habits that lack the unit's flows", () => {
    const habits = habitsOf([flow({ dst_ip: "198.51.100.8", dst_port: 22 })]);
    expect(featuresOf(calls, habits).every(Number.isFinite)).toBe(true);
  });
});
