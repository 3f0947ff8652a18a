import type { Database } from "../../../../support/database.js";
import { createTable, type Table } from "../../../../support/tables.js";
import { barePacketBytes } from "../../flow.js";
import type { FlowFormat } from "../format.js";
import type { ReadFlowRow } from "../tables.js";
import { isOfFormat } from "./repeats.js";

/**
 * Records between the same two ports belong together until both ends have been silent for this
 * long.
 */
const idleMicroseconds = 60e6;

/**
 * One direction of a conversation, for a while. The two ends are put in order, so both directions
 * share a key.
 */
export interface OneWayRecord {
  origin: number;
  /** Shared by the records between two ends that lie near each other in time. */
  conversation: number;
  /** It was sent by the end that comes first in that order. */
  from_first: boolean;
  start_us: number;
  src_port: number | null;
  /** Stands for the sender's address and port. */
  sender: number;
  is_private: boolean;
  /** Only a client sends it: a SYN with no ACK, or a ping. */
  is_request: boolean;
  /** It shows the start of the conversation: TCP with a SYN, or any other protocol. */
  shows_start: boolean;
  /** It acknowledges or carries TCP data, so an answer came even if no record of one did. */
  was_answered: boolean;
}

/**
 * Which end of a conversation is the client. Only conversations with records in both directions
 * have one.
 */
export interface Client {
  conversation: number;
  from_first: boolean;
  /** Each direction has as many records as the other. */
  is_even: boolean;
}

/** A record of the server, and the client's record that it answers. */
export interface Reply {
  origin: number;
  request: number;
}

export const isCandidate = (formats: readonly FlowFormat[]): string =>
  `${isOfFormat(formats)} AND bytes_in IS NULL AND pkts_in IS NULL`;

const hasFlag = (letter: string): string => `coalesce(contains(tcp_flags, '${letter}'), false)`;
const carriesData = `coalesce(bytes_out > pkts_out * ${barePacketBytes}, false)`;
export const wasAnswered = `coalesce(protocol = 'TCP', false) AND (${hasFlag("A")} OR ${carriesData})`;

const privateAddress = String.raw`^(10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.|f[cde][\da-f]{2}:)`;

// Exporters put ICMP's type and code in the ports: 256 × type + code as the destination, or the
// type as the source.
const isPing = `CASE protocol WHEN 'ICMP' THEN dst_port = 2048 OR src_port = 8
  WHEN 'IPV6-ICMP' THEN dst_port = 32768 OR src_port = 128 END`;
const isPingReply = "protocol = 'IPV6-ICMP' AND (dst_port = 33024 OR src_port = 129)";

export function groupRecords(
  database: Database,
  flows: Table<ReadFlowRow>,
  formats: readonly FlowFormat[],
): Promise<Table<OneWayRecord>> {
  const port = (column: string): string =>
    `CASE WHEN ${isPing} OR ${isPingReply} THEN 0 ELSE coalesce(${column}, 0) END`;
  const records = `SELECT origin, start_us, src_port, start_us + coalesce(duration_us, 0) AS end_us,
      md5_number_lower(concat_ws(' ', capture, format, protocol, src_ip, ${port("src_port")})) AS sender,
      md5_number_lower(concat_ws(' ', capture, format, protocol, dst_ip, ${port("dst_port")})) AS receiver,
      (src_ip, ${port("src_port")}) <= (dst_ip, ${port("dst_port")}) AS from_first,
      regexp_matches(src_ip, '${privateAddress}') AS is_private,
      coalesce(${isPing}, protocol = 'TCP' AND ${hasFlag("S")} AND NOT ${hasFlag("A")}, false) AS is_request,
      protocol IS DISTINCT FROM 'TCP' OR ${hasFlag("S")} AS shows_start,
      ${wasAnswered} AS was_answered
    FROM ${flows} WHERE ${isCandidate(formats)}`;
  const inTime =
    "PARTITION BY least(sender, receiver), greatest(sender, receiver) ORDER BY start_us, origin";
  const lastEnd = `max(end_us) OVER (${inTime} ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)`;
  const followsSilence = `coalesce(start_us - ${lastEnd} > ${idleMicroseconds}, true)`;
  const opened = `SELECT *, CASE WHEN ${followsSilence} THEN origin END AS opener FROM (${records})`;
  return createTable(
    database,
    "one_way_records",
    `SELECT * EXCLUDE (end_us, receiver, opener),
      last_value(opener IGNORE NULLS) OVER (${inTime} ROWS UNBOUNDED PRECEDING) AS conversation
    FROM (${opened})`,
  );
}

/**
 * The client is the side that wins the first of these that tells the two apart:
 * 1. It sent a request.
 * 2. It began first. Times in whole seconds are often those of an export, so they don't count yet.
 * 3. Its port is not under 1024, or else is an ephemeral one.
 * 4. Where both use one port, as NTP does, it has the private address.
 * 5. Its port takes part in fewer conversations.
 * 6. It began first, or else has the higher port.
 */
export function findClients(
  database: Database,
  records: Table<OneWayRecord>,
): Promise<Table<Client>> {
  const sides = `SELECT conversation, from_first, count(*) AS records, any_value(sender) AS sender,
      min(src_port) AS port, min(start_us) AS start_us, any_value(is_private) AS is_private,
      bool_or(is_request) AS is_request, bool_or(shows_start) AS shows_start
    FROM ${records} GROUP BY conversation, from_first`;
  const uses = "SELECT sender, count(*) AS uses FROM sides GROUP BY sender";
  const signs = (side: string): string => `(
    NOT ${side}.is_request,
    CASE WHEN a.shows_start AND b.shows_start AND (a.start_us % 1000000 <> 0 OR b.start_us % 1000000 <> 0)
      THEN ${side}.start_us ELSE 0 END,
    coalesce(${side}.port < 1024, false),
    coalesce(${side}.port < 32768, false),
    a.port IS NOT DISTINCT FROM b.port AND NOT ${side}.is_private,
    ${side}.uses,
    ${side}.start_us,
    -coalesce(${side}.port::INTEGER, 0))`;
  return createTable(
    database,
    "clients",
    `WITH sides AS (${sides}), counted AS (FROM sides JOIN (${uses}) USING (sender))
    SELECT conversation, ${signs("a")} <= ${signs("b")} AS from_first, a.records = b.records AS is_even
    FROM counted AS a JOIN counted AS b USING (conversation) WHERE a.from_first AND NOT b.from_first`,
  );
}

/**
 * A reply goes with the client's record of the same rank, or else with the last one that began
 * before it.
 */
export function matchReplies(
  database: Database,
  records: Table<OneWayRecord>,
  clients: Table<Client>,
): Promise<Table<Reply>> {
  const ranked = `SELECT origin, conversation, start_us, is_even, records.from_first = clients.from_first AS is_client,
      row_number() OVER (PARTITION BY conversation, records.from_first ORDER BY start_us, origin) AS rank
    FROM ${records} AS records JOIN ${clients} AS clients USING (conversation)`;
  const lastRank = `max(CASE WHEN is_client THEN rank END)
    OVER (PARTITION BY conversation ORDER BY start_us, NOT is_client, rank ROWS UNBOUNDED PRECEDING)`;
  return createTable(
    database,
    "replies",
    `WITH placed AS (SELECT *, CASE WHEN is_even THEN rank ELSE coalesce(${lastRank}, 1) END AS place FROM (${ranked}))
    SELECT reply.origin, request.origin AS request
    FROM placed AS reply JOIN placed AS request USING (conversation, place)
    WHERE request.is_client AND NOT reply.is_client`,
  );
}
