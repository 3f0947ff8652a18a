import { UserError } from "../../../../support/errors.js";
import type { Input } from "../../../../support/input/input.js";
import { sum } from "../../../../support/numbers.js";
import { counted, grouped } from "../../../../support/text.js";
import type { FlowFormat, FlowRecord, RecordContext } from "../format.js";
import type { PacketFlow } from "./connection.js";
import { mostOpenConnections } from "./connection-table.js";
import { type CaptureAccount, emptyAccount, readCapture } from "./read-capture.js";

const batchSize = 10_000;

function recordOf({ start_us, packet, ...flow }: PacketFlow): FlowRecord {
  // In seconds, since a small number of microseconds would pass for seconds, and sandboxes start in 1970.
  return {
    kind: "flow",
    cells: { ...flow, start: (start_us / 1e6).toFixed(6), uid: `pkt${packet}` },
  };
}

function unreadLinks({ otherLinks }: CaptureAccount): string {
  const types = [...otherLinks.keys()].slice(0, 5).join(", ");
  return `link type ${types}, and socbench reads Ethernet, Linux cooked, raw IP, loopback, PPP and HDLC`;
}

function notesOf(account: CaptureAccount): string[] {
  const {
    packets,
    notIp,
    unreadable,
    timeless,
    otherLinks,
    portless,
    tunnelled,
    endedEarly,
    stop,
  } = account;
  const notes: string[] = [];
  function tell(count: number, what: string): void {
    if (count > 0) notes.push(`${grouped(count)} of ${counted(packets, "packet")} ${what}`);
  }
  if (stop?.kind === "cut") {
    notes.push(
      `it is cut off after byte ${grouped(stop.offset)}, and ${counted(packets, "whole packet")} came before`,
    );
  }
  // Nearly every capture has some, so the words are the same for all, and a folder gets one warning.
  if (notIp > 0)
    notes.push("packets that are not IP, such as ARP, are in no flow, and count as skipped rows");
  tell(unreadable, "had a damaged or cut-off IP header, and went unread");
  tell(timeless, "had no time, or an impossible one, and went unread");
  tell(sum([...otherLinks.values()]), `went unread: they have ${unreadLinks(account)}`);
  tell(
    portless,
    "showed no ports, through a short snap length or a missing fragment, and count in flows with none",
  );
  tell(
    tunnelled,
    "belonged to a tunnel, such as GRE or VXLAN, whose inner connections are not read",
  );
  if (endedEarly > 0) {
    const cause = `over ${grouped(mostOpenConnections)} connections were open at once`;
    notes.push(
      `${cause}, so ${grouped(endedEarly)} were ended early, and any later packets of theirs are new flows`,
    );
  }
  return notes;
}

/** A row for each packet that is in no flow, and one for the damage that stopped the reading. */
function* otherRows({
  packets,
  notIp,
  unreadable,
  timeless,
  otherLinks,
  stop,
}: CaptureAccount): Generator<FlowRecord[]> {
  for (
    let left = sum([notIp, unreadable, timeless, ...otherLinks.values()]);
    left > 0;
    left -= batchSize
  ) {
    yield Array<FlowRecord>(Math.min(left, batchSize)).fill({ kind: "skipped" });
  }
  if (stop?.kind !== "damaged") return;
  const place = `at byte ${grouped(stop.offset)}, after ${counted(packets, "packet")}`;
  yield [
    {
      kind: "rejected",
      reason: `the capture is damaged ${place} (${stop.why}), and the rest can't be read`,
    },
  ];
}

async function* readPackets(input: Input, { note }: RecordContext): AsyncGenerator<FlowRecord[]> {
  const account = emptyAccount();
  for await (const flows of readCapture(input.bytes(), account)) {
    for (let start = 0; start < flows.length; start += batchSize) {
      yield flows.slice(start, start + batchSize).map(recordOf);
    }
  }
  const { packets, otherLinks, stop } = account;
  // One such file must not stop the reading of a folder, where it gets a note.
  const isNamed = input.file.named && input.member === undefined;
  if (isNamed && packets === 0 && stop) {
    const fault = stop.kind === "cut" ? "is cut off" : `is damaged (${stop.why})`;
    throw new UserError(`${input.name} ${fault} before its first packet: copy it again.`);
  }
  if (isNamed && packets > 0 && sum([...otherLinks.values()]) === packets) {
    throw new UserError(`${input.name} has ${unreadLinks(account)}: capture on such an interface.`);
  }
  for (const text of notesOf(account)) note(text);
  yield* otherRows(account);
}

export const pcap: FlowFormat = {
  name: "pcap",
  title: "packet capture",
  columns: {
    src_ip: ["src_ip"],
    dst_ip: ["dst_ip"],
    ts_start: ["start"],
    protocol: ["protocol"],
    src_port: ["src_port"],
    dst_port: ["dst_port"],
    bytes_out: ["bytes_out"],
    bytes_in: ["bytes_in"],
    pkts_out: ["pkts_out"],
    pkts_in: ["pkts_in"],
    tcp_flags: ["state"],
    flow_duration_us: ["duration_us"],
    uid: ["uid"],
  },
  recognises: () => false,
  records: { claims: ({ kind }) => kind === "pcap" || kind === "pcapng", read: readPackets },
};
