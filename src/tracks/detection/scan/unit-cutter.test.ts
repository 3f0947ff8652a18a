import { expect, it } from "vitest";
import { habitFlowLimit } from "../detectors/features/habits.js";
import { packBatch, unpackBatch } from "./batch.js";
import { UnitCutter } from "./unit-cutter.js";

const fields = {
  src_ip: "a",
  dst_ip: "b",
  protocol: null,
  src_port: 0,
  dst_port: null,
  bytes_in: 2 ** 40,
  bytes_out: 1,
};
const more = {
  pkts_in: 2,
  pkts_out: 3,
  tcp_flags: "SF",
  flow_duration_ms: 0.5,
  sampling_rate: null,
};
const flow = (flow_id, change) => ({ flow_id, ts_start: flow_id, ...fields, ...more, ...change });

it("holds no more of an endless host than its history and an open unit", () => {
  const cutter = new UnitCutter(300e6, 1000);
  let [given, mostHeld] = [0, 0];
  for (let taken = 2000; taken <= 2 * habitFlowLimit; taken += 2000) {
    for (const { host, flows } of cutter.take(
      Array.from({ length: 2000 }, (_, i) => flow(taken + i)),
    )) {
      expect(host.history.length).toBe(habitFlowLimit);
      given += flows.length;
    }
    if (taken > habitFlowLimit) mostHeld = Math.max(mostHeld, taken - given);
  }
  expect(mostHeld).toBe(1000);
});

it("brings a thread each flow unchanged, and a host's history once", () => {
  const flows = [flow(0), flow(1, { dst_ip: "c" }), flow(2)];
  const cutter = new UnitCutter(300e6, 1000);
  const units = [...cutter.take(flows), ...cutter.end()];
  const cross = (some, known) => unpackBatch(packBatch(some, known));
  expect(cross(units)).toEqual([
    { fansOut: false, history: flows, units: [[flows[0], flows[2]], [flows[1]]] },
  ]);
  expect(cross(units.slice(1))).toEqual([{ fansOut: false, history: flows, units: [[flows[1]]] }]);
  expect(cross(units.slice(1), units[0].host.id)[0].history).toBeUndefined();
});
