import { mkdirSync } from "node:fs";
import { sqlText, withDatabase } from "../../src/support/database.js";
import { findFiles } from "../../src/support/input/find-files.js";
import { readFlows } from "../../src/tracks/detection/formats/read-flows.js";
import { workspace } from "./workspace.js";

/** Writes files, given by name, and reads them as `build-index` would. A file's flows come in the order of its lines. */
export async function readFiles(files, options = {}) {
  const space = workspace();
  for (const [name, content] of Object.entries(files)) space.write(`in/${name}`, content);
  return readFolder(space, options);
}

/** Reads the folder `in` of a workspace. */
export function readFolder(space, options = {}) {
  mkdirSync(space.path("scratch"), { recursive: true });
  return withDatabase(async (database) => {
    const reading = await readFlows(
      database,
      findFiles([space.path("in")]),
      space.path("scratch"),
      options,
    );
    const rows = await database.rows(`FROM ${reading.flows} ORDER BY file, line`);
    const withoutOrigin = ({
      file,
      line,
      capture,
      origin,
      format,
      uid,
      is_snapshot,
      is_update,
      observer,
      ...flow
    }) => flow;
    const flowsOf = (name) =>
      rows.filter((row) => row.file === space.path("in", name)).map(withoutOrigin);
    const rejects = await database.rows(
      `SELECT parse_filename(file) AS file, line, reason FROM ${reading.rejects} ORDER BY ALL`,
    );
    return { ...reading, rows, flowsOf, rejects, warnings: reading.report.warnings.join("\n") };
  });
}

export function query(sql) {
  return withDatabase((database) => database.rows(sql));
}

export function writeParquet(path, select) {
  return query(`COPY (${select}) TO ${sqlText(path)} (FORMAT parquet)`);
}

/** Canonical CSV of rows given as objects with the same keys. */
export function csvOf(rows) {
  return `${[Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => cells.join(",")).join("\n")}\n`;
}

/** 2023-11-14 22:13:20 UTC */
export const start = 1_700_000_000;

const ssh = {
  src_ip: "10.0.0.1",
  dst_ip: "192.0.2.7",
  protocol: "TCP",
  src_port: 40000,
  dst_port: 22,
};
const counts = { bytes_out: 1500, bytes_in: 700, pkts_out: 9, pkts_in: 5 };
const oneWay = { ...counts, bytes_in: null, pkts_in: null };
const flow = (more) => ({
  ...ssh,
  ...counts,
  start_us: start * 1e6 + 250_000,
  duration_us: 1_500_000,
  tcp_flags: null,
  sampling_rate: null,
  label: "unlabelled",
  family: null,
  ...more,
});
const table = (delimiter, ...lines) => ({ delimiter, rows: lines.map((line) => line.split(",")) });
const unswRow = (address, time, family, label) =>
  `10.0.0.1,40000,${address},0x16,tcp,FIN,1.5,1500,700,31,29,0,0,ssh,1.5,2.5,9,5,${"0,".repeat(10)}${time},${time},${"0,".repeat(17)}${family},${label}`;
const eve = (event_type, dest_ip) => ({
  timestamp: "2023-11-15T05:00:00.000000+0200",
  flow_id: 1,
  event_type,
  src_ip: "10.0.0.1",
  src_port: 40000,
  dest_ip,
  dest_port: 22,
  proto: "TCP",
  flow: {
    pkts_toserver: 9,
    pkts_toclient: 5,
    bytes_toserver: 1500,
    bytes_toclient: 700,
    start: "2023-11-15T00:13:20.250000+0200",
    end: "2023-11-15T00:13:21.750000+0200",
    alerted: true,
  },
  tcp: { tcp_flags: "1b" },
});

/**
 * Made-up files of every format. Each holds two flows, of which `first` is the first, and `skipped` rows that are not
 * flows. A table's `rows` begin with its header unless it is `headerless`.
 */
export const samples = [
  {
    format: "canonical",
    ...table(
      ",",
      "SrcIP,dest_ip,flow_start_ms,L4_PROTOCOL,source_port,DstPort,fwd_bytes,in_bytes,out_pkts,in_pkts,tcp_flags,Duration,sampling_rate,Label,Attack",
      "10.0.0.1,192.0.2.7,1700000000250,6,40000,22,1500.0,700,9,5,S,1500.0,100,1,Brute Force",
      "10.0.0.1,192.0.2.8,1700000009000,17,40001,53,60,0,1,0,,0.5,100,0,",
    ),
    first: flow({ tcp_flags: "S", sampling_rate: 100, label: "malicious", family: "Brute Force" }),
  },
  {
    format: "zeek",
    ...table(
      "\t",
      "ts,uid,id.orig_h,id.orig_p,id.resp_h,id.resp_p,proto,duration,orig_bytes,resp_bytes,conn_state,orig_pkts,orig_ip_bytes,resp_pkts,resp_ip_bytes,tunnel_parents   label   detailed-label",
      "1700000000.250000,C1,10.0.0.1,40000,192.0.2.7,22,tcp,1.500000,1,2,SF,9,1500,5,700,(empty)   Malicious   C&C",
      "1700000009.000000,C2,10.0.0.1,40001,192.0.2.8,53,udp,-,-,-,S0,1,60,0,0,-   Benign   -",
    ),
    first: flow({ tcp_flags: "SF", label: "malicious", family: "C&C" }),
  },
  {
    format: "zeek",
    objects: ["192.0.2.7", "192.0.2.8"].map((address) => ({
      ts: "2023-11-14T22:13:20.250000Z",
      id_orig_h: "10.0.0.1",
      id_orig_p: 40000,
      id_resp_h: address,
      id_resp_p: 22,
      proto: "tcp",
      duration: 1.4999999999998,
      conn_state: "SF",
      orig_pkts: 9,
      orig_ip_bytes: 1500,
      resp_pkts: 5,
      resp_ip_bytes: 700,
    })),
    first: flow({ tcp_flags: "SF" }),
  },
  {
    format: "argus",
    ...table(
      ",",
      "StartTime,Dur,Proto,SrcAddr,Sport,Dir,DstAddr,Dport,State,TotPkts,TotBytes,SrcBytes,Label",
      "2023/11/14 22:13:20.250000,1.500000,tcp,10.0.0.1,40000,   ->,192.0.2.7,ssh,S_RA,14,2200,1500,flow=From-Botnet-V1",
      "2023/11/14 22:13:21.000000,0.100000,man,0,0,,0,0,STA,0,0,0,",
      "2023/11/14 22:13:29.000000,0.000000,arp,10.0.0.1,,  who,192.0.2.8,,INT,1,60,60,flow=To-Normal",
    ),
    skipped: 1,
    first: flow({ pkts_out: 14, pkts_in: null, tcp_flags: "S_RA", label: "malicious" }),
  },
  {
    format: "cic",
    ...table(
      ",",
      "Src IP, Src Port, Dst IP, Dst Port, Protocol, Timestamp, Flow Duration, Tot Fwd Pkts, Tot Bwd Pkts,TotLen Fwd Pkts, TotLen Bwd Pkts,Flow Byts/s, Label",
      "10.0.0.1,40000,192.0.2.7,22,6,14/11/2023 10:13:20 PM,1500000,9,5,1500.0,700.0,1466.67,SSH-Patator",
      "10.0.0.1,40001,192.0.2.8,53,17,14/11/2023 10:13:29 PM,-1,1,0,60.0,0.0,Infinity,BENIGN",
    ),
    first: flow({ start_us: start * 1e6, label: "malicious", family: "SSH-Patator" }),
  },
  {
    format: "nf",
    ...table(
      ",",
      "FLOW_START_MILLISECONDS,IPV4_SRC_ADDR,L4_SRC_PORT,IPV4_DST_ADDR,L4_DST_PORT,PROTOCOL,IN_BYTES,IN_PKTS,OUT_BYTES,OUT_PKTS,TCP_FLAGS,FLOW_DURATION_MILLISECONDS,Label,Attack",
      "1700000000250,10.0.0.1,40000,192.0.2.7,22,6,1500,9,700,5,27,1500,0,Benign",
      "1700000009000,10.0.0.1,40001,192.0.2.8,53,17,60,1,0,0,0,0,1,DoS",
    ),
    first: flow({ tcp_flags: "FSPA", label: "benign" }),
  },
  {
    format: "unsw",
    ...table(
      ",",
      unswRow("192.0.2.7", start, " Fuzzers ", 1),
      unswRow("192.0.2.8", start + 9, "", 0),
    ),
    headerless: true,
    first: flow({ start_us: start * 1e6, tcp_flags: "FIN", label: "malicious", family: "Fuzzers" }),
  },
  {
    format: "nfdump",
    ...table(
      ",",
      "ts,te,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt",
      "2023-11-14 22:13:20,2023-11-14 22:13:21,1.500,10.0.0.1,192.0.2.7,40000,22,TCP,...AP.SF,9,1500,0,0",
      "2023-11-14 22:13:29,2023-11-14 22:13:29,0.000,10.0.0.1,192.0.2.8,0,3.3,ICMP,........,1,60,0,0",
      "Summary",
      "flows,bytes,packets,avg_bps,avg_pps,avg_bpp",
      "2,1560,10,1386,1,156",
    ),
    skipped: 3,
    first: flow({ ...oneWay, start_us: start * 1e6, tcp_flags: "FSPA" }),
  },
  {
    format: "nfdump",
    ...table(
      ",",
      "firstSeen,duration,proto,srcAddr,srcPort,dstAddr,dstPort,packets,bytes,flows",
      "2023-11-14 22:13:20.250,1.500,6,10.0.0.1,40000,192.0.2.7,22,9,1500,1",
      "2023-11-14 22:13:29.000,0.000,17,10.0.0.1,40001,192.0.2.8,53,1,60,1",
    ),
    first: flow(oneWay),
  },
  {
    format: "suricata",
    objects: [eve("flow", "192.0.2.7"), eve("alert", "192.0.2.7"), eve("flow", "192.0.2.8")],
    skipped: 1,
    first: flow({ tcp_flags: "FSPA" }),
  },
  {
    format: "aws-vpc",
    ...table(
      " ",
      "version,srcaddr,dstaddr,srcport,dstport,protocol,packets,bytes,start,end,action,log-status,tcp-flags,pkt-srcaddr,pkt-dstaddr",
      "5,10.0.0.1,10.9.9.9,40000,22,6,9,1500,1700000000,1700000030,REJECT,OK,18,-,192.0.2.7",
      "5,-,-,-,-,-,-,-,1700000000,1700000030,-,NODATA,-,-,-",
      "5,10.0.0.1,192.0.2.8,40001,53,17,1,60,1700000009,1700000030,ACCEPT,OK,0,10.0.0.1,192.0.2.8",
    ),
    skipped: 1,
    first: flow({ ...oneWay, start_us: start * 1e6, duration_us: 30e6, tcp_flags: "SA" }),
  },
];

export function linesOf({ rows, delimiter, objects }) {
  return objects?.map((object) => JSON.stringify(object)) ?? rows.map((row) => row.join(delimiter));
}

export function textOf(sample) {
  return `${linesOf(sample).join("\n")}\n`;
}
