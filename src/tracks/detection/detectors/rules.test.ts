import { describe, expect, it } from "vitest";
import { rules } from "./rules.js";

const answered = {
  src_ip: "10.0.0.1",
  dst_ip: "93.184.216.34",
  protocol: "TCP",
  src_port: 40_000,
  dst_port: 8443,
};
const counts = {
  bytes_out: 500,
  bytes_in: 900,
  pkts_out: 6,
  pkts_in: 6,
  tcp_flags: "SF",
  flow_duration_ms: 80,
};
const silent = { bytes_in: 0, pkts_in: 0, tcp_flags: "S0" };
const oneWay = { bytes_in: null, tcp_flags: null, pkts_out: 1 };
const flows = (count, change) =>
  Array.from({ length: count }, (_, i) => ({ ...answered, ...counts, ts_start: i, ...change(i) }));
const highest = (unit) => Math.max(...rules.score({ flows: unit }));

const sweep = (count, more = silent) => flows(count, (i) => ({ dst_ip: `10.1.0.${i}`, ...more }));
const beacon = (count, more) => flows(count, (i) => ({ ts_start: 60 * i + (i % 3), ...more }));

describe("rules", () => {
  it.each([
    ["a sweep of one port", sweep(40)],
    ["a sweep in a format that logs one direction", sweep(40, { ...oneWay, bytes_out: 60 })],
    ["a scan of one host", flows(40, (i) => ({ dst_port: 1000 + i, ...silent }))],
    ["a flood of connections", flows(600, (i) => ({ ts_start: i / 50, dst_port: 80 }))],
    [
      "a flood of packets",
      flows(1, () => ({
        protocol: "UDP",
        pkts_out: 1e5,
        bytes_out: 5e7,
        bytes_in: 0,
        flow_duration_ms: 9000,
      })),
    ],
    ["a beacon", beacon(20)],
  ])("flags %s", (_, unit) => expect(highest(unit)).toBeGreaterThan(0.6));

  it.each([
    ["data sent to many hosts, in a format that logs one direction", sweep(40, oneWay)],
    ["many sites that answer", sweep(80, { dst_port: 443 })],
    ["time sync", beacon(200, { protocol: "UDP", dst_port: 123 })],
    ["multicast on a timer", beacon(200, { protocol: "UDP", dst_ip: "239.1.2.3" })],
    ["calls at no fixed gap", flows(30, (i) => ({ ts_start: 1.4 ** i }))],
    [
      "a large upload",
      flows(1, () => ({
        pkts_out: 1e6,
        bytes_out: 1.4e9,
        bytes_in: 2e7,
        flow_duration_ms: 20_000,
      })),
    ],
  ])("passes %s", (_, unit) => expect(highest(unit)).toBeLessThan(0.5));

  it("scores more evidence higher", () => {
    for (const make of [sweep, beacon]) {
      const [few, some, many] = [5, 20, 60].map((count) => highest(make(count)));
      expect(few).toBeLessThan(some);
      expect(some).toBeLessThan(many);
    }
  });

  it("flags the attack's flows, and not those beside them", () => {
    const scores = rules.score({
      flows: [...sweep(40), ...flows(1, () => ({ ts_start: 50, dst_port: 443 }))],
    });
    expect(scores.map((score) => score >= 0.5)).toEqual([...Array(40).fill(true), false]);
  });
});
