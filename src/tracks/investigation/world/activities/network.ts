import { auditd, syslog } from "../../sources/linux.js";
import { type Flow, newFlow, zeek } from "../../sources/network.js";
import { sysmon } from "../../sources/windows.js";
import { type Host, type Origin, type Outsider, placeOf } from "../model.js";
import type { Recorder } from "../recorder.js";
import { actor } from "./processes.js";

export const BROWSER = "Mozilla/5.0 (Windows NT 10.0; Win64; x64) Edg/131.0";

const SERVICES: Record<number, string> = {
  22: "ssh",
  25: "smtp",
  53: "dns",
  80: "http",
  135: "dce_rpc",
  389: "ldap",
  443: "ssl",
  445: "smb",
  3389: "rdp",
  5985: "http",
};
const QUERY_TYPES = { A: 1, CNAME: 5, NULL: 10, MX: 15, TXT: 16 };

export interface LookupOptions {
  type?: keyof typeof QUERY_TYPES;
  /** Without one, the name doesn't exist. */
  answer?: string;
}

/** Asks the company's resolver. Give a host, not a process, for one event instead of two. */
export function lookup(
  log: Recorder,
  from: Origin,
  query: string,
  { type = "A", answer }: LookupOptions = {},
): Flow {
  const flow = newFlow(log, placeOf(from), log.company.domainController, 53);
  zeek(
    log,
    "dns",
    flow,
    {
      query,
      qtype_name: type,
      rcode_name: answer ? "NOERROR" : "NXDOMAIN",
      answers: answer ? [answer] : undefined,
    },
    {
      proto: "udp",
      trans_id: log.random.int(1, 65_535),
      qtype: QUERY_TYPES[type],
      rcode: answer ? 0 : 3,
      rejected: false,
    },
  );
  if (from.type === "process" && from.host.os === "windows") {
    sysmon(log, from.host, 22, {
      user: from.user.name,
      shown: actor(log, from, { QueryName: query, QueryResults: answer ?? "-" }),
      more: { ProcessGuid: from.guid, QueryStatus: answer ? 0 : 9003 },
    });
  }
  return flow;
}

export interface ConnectOptions {
  port?: number;
  /** Bytes. */
  sent?: number;
  received?: number;
  seconds?: number;
  refused?: boolean;
}

/**
 * A connection, after a lookup if it is the first to that outsider. Give a host, not a process, for
 * one event instead of two.
 */
export function connect(
  log: Recorder,
  from: Origin,
  to: Host | Outsider,
  options: ConnectOptions = {},
): Flow {
  const { random } = log;
  const {
    port = 443,
    refused = false,
    sent = random.int(400, 4000),
    received = random.int(600, 90_000),
  } = options;
  const place = placeOf(from);
  const isNew =
    to.type === "outsider" && place.type === "host" && log.isFirst(`${place.ip} ${to.ip}`);
  if (isNew) log.incidentally(() => lookup(log, place, to.domain, { answer: to.ip }));
  const flow = newFlow(log, place, to, port);
  const domain = to.type === "outsider" ? to.domain : undefined;
  if (from.type === "process" && from.host.os === "windows") {
    sysmon(log, from.host, 3, {
      user: from.user.name,
      src: place.ip,
      dst: to.ip,
      shown: actor(log, from, {
        DestinationIp: to.ip,
        DestinationPort: port,
        DestinationHostname: to.type === "host" ? to.name : domain,
        SourcePort: flow.sourcePort,
      }),
      more: {
        ProcessGuid: from.guid,
        SourceIp: place.ip,
        Protocol: flow.protocol,
        Initiated: "true",
      },
    });
  } else if (from.type === "process") {
    auditd(log, from, "connect", { laddr: to.ip, lport: port }, to.ip);
  }
  const duration = refused
    ? 0
    : (options.seconds ?? Math.round(random.int(40, 4000) + (sent + received) / 8000) / 1000);
  zeek(
    log,
    "conn",
    flow,
    {
      service: refused ? undefined : SERVICES[port],
      orig_bytes: refused ? 0 : sent,
      resp_bytes: refused ? 0 : received,
      duration,
      conn_state: refused ? "REJ" : "SF",
    },
    { proto: flow.protocol, history: refused ? "Sr" : "ShADadFf", missed_bytes: 0 },
  );
  if (isNew && port === 443 && !refused) {
    zeek(
      log,
      "ssl",
      flow,
      { server_name: domain, version: "TLSv13" },
      { cipher: "TLS_AES_256_GCM_SHA384", established: true },
    );
  }
  return flow;
}

export interface HttpOptions {
  method?: string;
  uri: string;
  status?: number;
  agent?: string;
  sent?: number;
  received?: number;
}

/** A plain HTTP request. One of the company's Linux servers logs it too. */
export function http(log: Recorder, from: Origin, to: Host | Outsider, options: HttpOptions): Flow {
  const {
    method = "GET",
    uri,
    status = 200,
    agent = BROWSER,
    sent = 0,
    received = log.random.int(300, 40_000),
  } = options;
  const flow = log.incidentally(() =>
    connect(log, from, to, { port: 80, sent: sent + 320, received: received + 240 }),
  );
  const host = to.type === "host" ? `${to.name}.${log.company.domain}` : to.domain;
  zeek(
    log,
    "http",
    flow,
    {
      method,
      host,
      uri,
      status_code: status,
      user_agent: agent,
      request_body_len: sent,
      response_body_len: received,
    },
    { trans_depth: 1, version: "1.1" },
  );
  if (to.type === "host" && to.os === "linux") {
    const src = flow.from.ip;
    syslog(
      log,
      to,
      "nginx",
      `${src} - - "${method} ${uri} HTTP/1.1" ${status} ${received} "-" "${agent}"`,
      {
        src,
        dst: to.ip,
      },
    );
  }
  return flow;
}
