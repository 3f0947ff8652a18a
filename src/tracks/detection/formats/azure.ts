import { isObject, type Json, type JsonObject } from "../../../support/json.js";
import type { FlowFormat, FlowRecord } from "./format.js";
import { jsonRecords, jsonStart } from "./records/json-records.js";

const protocolLetters: Record<string, string> = { T: "TCP", U: "UDP" };

/**
 * The cells of a tuple: version 1 of NSG logs ends before the state, and every other version has
 * four counts.
 */
const tupleSizes = { withoutCounts: 8, withCounts: 13 };

function objectsIn(list: Json | undefined): JsonObject[] {
  return Array.isArray(list) ? list.filter(isObject) : [];
}

function inside(object: Json | undefined, key: string): Json | undefined {
  return isObject(object) ? object[key] : undefined;
}

/** `stateAt` is 8 in NSG logs, where a decision comes before the state, and 7 in VNet logs. */
function recordOf(tuple: Json, stateAt: number, logger: string): FlowRecord {
  const cells = typeof tuple === "string" ? tuple.split(",") : [];
  if (cells.length !== tupleSizes.withoutCounts && cells.length < tupleSizes.withCounts) {
    return {
      kind: "rejected",
      reason: `a flow tuple has ${cells.length} cells, where 8 or 13 are expected`,
    };
  }
  const [
    time = "",
    source = "",
    destination = "",
    sourcePort = "",
    destinationPort = "",
    protocol = "",
    direction,
  ] = cells;
  const state = cells[stateAt] ?? "B";
  // VNet logs write zeros for a flow that begins or is denied, though nothing was counted.
  const isCounted = state === "C" || state === "E";
  const [packetsSent = null, bytesSent = null, packetsReceived = null, bytesReceived = null] =
    isCounted ? cells.slice(9) : [];
  return {
    kind: "flow",
    cells: {
      time,
      source,
      destination,
      sourcePort,
      destinationPort,
      protocol: protocolLetters[protocol] ?? protocol,
      packetsSent,
      bytesSent,
      packetsReceived,
      bytesReceived,
      // Only joining a flow's tuples gives it one.
      duration: null,
      state,
      observer: `${logger} ${direction}`,
    },
  };
}

function tuplesIn(
  groups: JsonObject[],
  stateAt: number,
  loggerOf: (group: JsonObject) => string,
): FlowRecord[] {
  return groups.flatMap((group) => {
    const tuples = Array.isArray(group.flowTuples) ? group.flowTuples : [];
    return tuples.map((tuple) => recordOf(tuple, stateAt, loggerOf(group)));
  });
}

function recordsOf(record: JsonObject): FlowRecord[] {
  const { properties, flowRecords, resourceId, flowLogResourceID, macAddress } = record;
  const rules = inside(properties, "flows");
  const accessLists = inside(flowRecords, "flows");
  if (!rules && !accessLists) return [{ kind: "skipped" }];
  const ofNsg = objectsIn(rules).flatMap((rule) =>
    tuplesIn(objectsIn(rule.flows), 8, ({ mac }) => `${resourceId} ${mac}`),
  );
  const ofVnet = objectsIn(accessLists).flatMap(({ aclID, flowGroups }) =>
    tuplesIn(objectsIn(flowGroups), 7, () => `${flowLogResourceID} ${macAddress} ${aclID}`),
  );
  return [...ofNsg, ...ofVnet];
}

/**
 * The flow logs of network security groups (NSG), versions 1 and 2, and of virtual networks (VNet).
 */
export const azure: FlowFormat = {
  name: "azure",
  title: "Azure flow log",
  columns: {
    src_ip: ["source"],
    dst_ip: ["destination"],
    ts_start: ["time"],
    protocol: ["protocol"],
    src_port: ["sourcePort"],
    dst_port: ["destinationPort"],
    bytes_out: ["bytesSent"],
    bytes_in: ["bytesReceived"],
    pkts_out: ["packetsSent"],
    pkts_in: ["packetsReceived"],
    flow_duration_s: ["duration"],
  },
  recognises: () => false,
  records: {
    claims: (head) =>
      /"flowTuples"\s*:|^\{\s*"records".*"(NetworkSecurityGroup|FlowLog)FlowEvent"/s.test(
        jsonStart(head),
      ),
    read(input, { head, note }) {
      const start = jsonStart(head);
      if (/"Version"\s*:\s*1\b/.test(start))
        note("version 1 of NSG flow logs has no bytes, packets or durations");
      return jsonRecords(input, /^\{\s*"records"/.test(start) ? ["records"] : [], recordsOf);
    },
  },
  // A flow that lasts is written every five minutes, but only if it carried something.
  updates: { isUpdate: (text) => `${text("state")} IN ('C', 'E')`, idleSeconds: 2 * 3600 },
  observer: (text) => text("observer"),
};
