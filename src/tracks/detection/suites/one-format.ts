import type { Database } from "../../../support/database.js";
import { createTable, createView, type Table, tableOfRows } from "../../../support/tables.js";
import { seen, tcpState } from "../formats/packets/tcp-state.js";
import { partOfOrigin } from "../formats/tables.js";
import type { SuiteCapture } from "./captures.js";
import { inList, touchesListedHost } from "./conditions.js";
import type { CaptureFlow } from "./read-captures.js";

type Flows = Table<CaptureFlow>;

const dayUs = 86_400_000_000;
/** Argus counts it in every packet, and Zeek doesn't. */
const ethernetHeaderBytes = 14;
const smallestFrameBytes = 54;

/**
 * Writes the captures' flows as one Zeek sensor would have, so that no field shows where a flow
 * came from. It keeps TCP, UDP and ICMP over IPv4, to or from the listed hosts, for a capture's first day.
 */
export async function inOneFormat(
  database: Database,
  flows: Flows,
  captures: readonly SuiteCapture[],
): Promise<Flows> {
  function from(sensor: SuiteCapture["sensor"]): string {
    const names = captures.filter((capture) => capture.sensor === sensor).map(({ name }) => name);
    return inList("capture", names);
  }
  const kept = await createTable<CaptureFlow>(
    database,
    "kept_flows",
    `FROM ${flows}
    WHERE ${touchesListedHost(captures)}
      AND protocol IN ('TCP', 'UDP', 'ICMP') AND start_us - capture_start_us < ${dayUs}`,
  );
  const single = await withoutCopies(database, kept, from("several sensors"));
  const halved = await withPacketsOnce(database, single, from("packets seen twice"));
  const converted = await argusAsZeek(database, halved, from("argus"));
  return createView(
    database,
    "uniform_flows",
    `SELECT * REPLACE (
      start_us // 1000 * 1000 AS start_us,
      coalesce(duration_us, 0) // 1000 * 1000 AS duration_us,
      CASE WHEN protocol <> 'ICMP' THEN src_port END AS src_port,
      CASE WHEN protocol <> 'ICMP' THEN dst_port END AS dst_port,
      CASE WHEN protocol = 'TCP' THEN tcp_flags WHEN protocol = 'ICMP' THEN 'OTH'
        WHEN pkts_in = 0 THEN 'S0' WHEN pkts_out = 0 THEN 'SHR' ELSE 'SF' END AS tcp_flags,
      1 AS sampling_rate)
    FROM ${converted}`,
  );
}

/** Where each host had a sensor, a connection between two of them was logged twice. */
function withoutCopies(database: Database, flows: Flows, applies: string): Promise<Flows> {
  const keys = ["capture", "src_ip", "dst_ip", "protocol", "src_port", "dst_port"];
  return createView(
    database,
    "single_flows",
    `FROM ${flows} AS flow ANTI JOIN (FROM ${flows} WHERE ${applies}) AS first
      ON ${keys.map((key) => `flow.${key} = first.${key}`).join(" AND ")}
      AND abs(flow.start_us - first.start_us) < 2000000
      AND ${partOfOrigin("first.origin")} < ${partOfOrigin("flow.origin")}`,
  );
}

/** A flow with an odd count lost a copy, or had none, so it is left as it is. */
function withPacketsOnce(database: Database, flows: Flows, applies: string): Promise<Flows> {
  const counts = ["pkts_out", "pkts_in", "bytes_out", "bytes_in"];
  const isDoubled = [applies, ...counts.map((count) => `${count} % 2 = 0`)].join(" AND ");
  const halves = counts.map(
    (count) => `CASE WHEN ${isDoubled} THEN ${count} // 2 ELSE ${count} END AS ${count}`,
  );
  return createView(
    database,
    "halved_flows",
    `SELECT * REPLACE (${halves.join(", ")}) FROM ${flows}`,
  );
}

const flagBits: Record<string, number> = {
  F: seen.fin,
  S: seen.syn,
  R: seen.rst,
  A: seen.ack,
  P: seen.data,
};

/** Zeek's `conn_state` for Argus's flags, such as `FSPA_FSPA`. */
export function zeekStateOf(argusFlags: string): string {
  const [originator = 0, responder = 0] = argusFlags
    .split("_")
    .map((letters) => [...letters].reduce((bits, letter) => bits | (flagBits[letter] ?? 0), 0));
  return tcpState(originator, responder);
}

/**
 * SQL for the packets of the reply. Some files give only the total, which is read as `pkts_out`, so there
 * it is an estimate: a side that sends all the data sends about three packets in four.
 */
function replyPackets(): string {
  const estimate = "round(pkts_out * (0.25 + 0.5 * bytes_in / (bytes_in + bytes_out)))::BIGINT";
  // Each side sent a packet, and no more packets than its bytes can hold.
  const fewest = `greatest(1, pkts_out - bytes_out // ${smallestFrameBytes})`;
  const most = `least(pkts_out - 1, bytes_in // ${smallestFrameBytes})`;
  return `CASE WHEN pkts_in IS NOT NULL THEN pkts_in
    WHEN bytes_in = 0 THEN 0 WHEN bytes_out = 0 THEN pkts_out
    ELSE least(${most}, greatest(${fewest}, ${estimate})) END`;
}

async function argusAsZeek(database: Database, flows: Flows, applies: string): Promise<Flows> {
  const written = await database.rows<{ flags: string }>(
    `SELECT DISTINCT tcp_flags AS flags FROM ${flows} WHERE ${applies} AND tcp_flags IS NOT NULL`,
  );
  const states = await tableOfRows(
    database,
    "argus_states",
    { flags: "VARCHAR", state: "VARCHAR" },
    written.map(({ flags }) => ({ flags, state: zeekStateOf(flags) })),
  );
  return createView(
    database,
    "zeek_flows",
    `FROM ${flows} WHERE NOT ${applies}
    UNION ALL BY NAME
    SELECT * EXCLUDE (flags, state, replies, requests) REPLACE (
      state AS tcp_flags, requests AS pkts_out, replies AS pkts_in,
      greatest(bytes_out - ${ethernetHeaderBytes} * requests, 0) AS bytes_out,
      greatest(bytes_in - ${ethernetHeaderBytes} * replies, 0) AS bytes_in)
    FROM (SELECT *, ${replyPackets()} AS replies,
        CASE WHEN pkts_in IS NULL THEN pkts_out - replies ELSE pkts_out END AS requests
      FROM ${flows} WHERE ${applies})
    LEFT JOIN ${states} ON tcp_flags = flags`,
  );
}
