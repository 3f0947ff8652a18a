import type { Database } from "../../../support/database.js";
import { type Conversation, sideFinder } from "../direction.js";
import type { Reading } from "../formats/read-flows.js";
import { hasFailed } from "./reasons.js";
import type { ScannedFlow } from "./sorted-flows.js";

/** The busiest conversations of a capture are enough to tell which network is its own. */
const mostConversations = 5000;
/** A handshake and a banner fit in this. A login does not. */
const mostProbeBytes = 500;

/**
 * Gives a test for a probe: a flow from the Internet into the network that failed or carried next
 * to nothing. Every public address gets these all day, and they say nothing of the network's hosts.
 */
export async function inboundProbeTest(
  database: Database,
  { flows }: Reading,
): Promise<(flow: ScannedFlow) => boolean> {
  const conversations = await database.rows<Conversation>(`
    FROM (SELECT capture AS capture_id, src_ip, dst_ip, count(*) AS flows FROM ${flows} GROUP BY ALL)
    QUALIFY row_number() OVER (PARTITION BY capture_id ORDER BY flows DESC, src_ip, dst_ip)
      <= ${mostConversations}`);
  const sideOf = sideFinder(conversations);
  return (flow) => {
    const { capture, src_ip, dst_ip, bytes_out, bytes_in } = flow;
    const isSmall =
      bytes_out === null ? hasFailed(flow) : bytes_out + (bytes_in ?? 0) <= mostProbeBytes;
    return isSmall && sideOf(capture, src_ip) === "outside" && sideOf(capture, dst_ip) === "inside";
  };
}
