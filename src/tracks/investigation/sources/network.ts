import { characters, clientPort } from "../world/identifiers.js";
import type { Place } from "../world/model.js";
import type { Recorder } from "../world/recorder.js";
import { iso } from "../world/time.js";
import { type Fields, pairs, present } from "./message.js";

const BASE62 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/** One connection, under the same id and ports in every log that sees it. */
export interface Flow {
  uid: string;
  from: Place;
  to: Place;
  sourcePort: number;
  port: number;
  protocol: "tcp" | "udp";
}

export function newFlow(log: Recorder, from: Place, to: Place, port: number): Flow {
  const uid = `C${characters(log.random, BASE62, 17)}`;
  return {
    uid,
    from,
    to,
    sourcePort: clientPort(log.random),
    port,
    protocol: port === 53 ? "udp" : "tcp",
  };
}

export function zeek(
  log: Recorder,
  stream: string,
  flow: Flow,
  shown: Fields,
  more?: Fields,
): void {
  const header = {
    "@stream": stream,
    ts: log.now / 1000,
    uid: flow.uid,
    id_orig_h: flow.from.ip,
    id_orig_p: flow.sourcePort,
    id_resp_h: flow.to.ip,
    id_resp_p: flow.port,
  };
  write(
    log,
    "zeek",
    flow,
    `Zeek ${stream} ${endpoints(flow)} ${pairs(shown)}`,
    present(Object.assign(header, shown, more)),
  );
}

export interface Signature {
  signature: string;
  category: string;
  /** 1 is the gravest. */
  severity?: 1 | 2 | 3;
}

export function suricata(
  log: Recorder,
  flow: Flow,
  { signature, category, severity = 2 }: Signature,
): void {
  // Ids from the range kept for local rules, since the signatures are this company's own.
  const signature_id = log.company.random.fork(signature).int(1_000_000, 1_999_999);
  write(
    log,
    "suricata",
    flow,
    `Suricata alert ${endpoints(flow)} ${pairs({ signature, category, severity })}`,
    {
      timestamp: iso(log.now).replace("Z", "000+0000"),
      flow_id: log.random.int(1e14, 2e15),
      in_iface: "eth0",
      event_type: "alert",
      src_ip: flow.from.ip,
      src_port: flow.sourcePort,
      dest_ip: flow.to.ip,
      dest_port: flow.port,
      proto: flow.protocol.toUpperCase(),
      alert: { action: "allowed", gid: 1, signature_id, rev: 1, signature, category, severity },
    },
  );
}

function endpoints({ from, to, sourcePort, port }: Flow): string {
  const named = (place: Place): string => (place.type === "host" ? ` (${place.name})` : "");
  return `${from.ip}:${sourcePort}${named(from)} -> ${to.ip}:${port}${named(to)}`;
}

function write(
  log: Recorder,
  source: string,
  { from, to }: Flow,
  message: string,
  fields: Fields,
): void {
  const host = from.type === "host" ? from.name : to.type === "host" ? to.name : null;
  log.write({ source, host, user: null, src_ip: from.ip, dst_ip: to.ip, message, fields });
}
