import type { Database } from "../../../support/database.js";
import {
  createTable,
  createView,
  dropTables,
  type Table,
  tableOfRows,
} from "../../../support/tables.js";
import { type CodedFlow, type CodedFlows, type Kind, numberColumns } from "./coded-flows.js";
import type { Capture } from "./identity.js";

/** `capture` is a number, in the order of the ids. */
interface CaptureNumber extends Pick<Capture, "key" | "capture_id"> {
  capture: number;
}

interface RankedKind extends Omit<Kind, "capture"> {
  rank: number;
  protocol_id: number;
  capture: number;
  capture_id: string;
}

type SortedFlow = Omit<CodedFlow, "kind"> & { rank: number };

export interface SortedFlows extends Pick<CodedFlows, "addresses" | "paths" | "uids"> {
  /** Its `rowid` is the `flow_id`. */
  sorted: Table<SortedFlow>;
  /** The same flows, with their ids and all that their kind stands for. */
  flows: Table<SortedFlow & RankedKind & { flow_id: number }>;
  kinds: Table<RankedKind>;
  captures: Table<CaptureNumber>;
}

/**
 * Gives the flows their ids, and drops `coded.flows`. Labels sort last, so they only reorder flows
 * that look alike.
 */
export async function sortFlows(
  database: Database,
  coded: CodedFlows,
  identified: Capture[],
): Promise<SortedFlows> {
  const captures = await tableOfRows<CaptureNumber>(
    database,
    "captures",
    { capture: "INTEGER", key: "VARCHAR", capture_id: "VARCHAR" },
    identified.map(({ key, capture_id }, capture) => ({ capture, key, capture_id })),
  );
  const kinds = await createTable<RankedKind>(
    database,
    "ranked_kinds",
    `SELECT row_number() OVER (ORDER BY protocol, tcp_flags, sampling_rate, capture_id, label, family)::INTEGER AS rank,
      dense_rank() OVER (ORDER BY protocol)::INTEGER AS protocol_id,
      captures.capture, capture_id, kinds.* EXCLUDE (capture)
    FROM ${coded.kinds} AS kinds JOIN ${captures} AS captures ON kinds.capture = key`,
  );
  const sorted = await createTable<SortedFlow>(
    database,
    "sorted",
    `SELECT start_us, src, dst, ${numberColumns.join(", ")}, rank, origin
    FROM ${coded.flows} JOIN ${kinds} USING (kind) ORDER BY ALL`,
  );
  await dropTables(database, coded.flows);
  const numbered = `SELECT sorted.rowid AS flow_id, * FROM ${sorted} AS sorted JOIN ${kinds} USING (rank)`;
  return {
    ...coded,
    sorted,
    flows: await createView(database, "numbered", numbered),
    kinds,
    captures,
  };
}
