import { describe, expect, it } from "vitest";
import { outcomeOf } from "../src/tracks/detection/detectors/features/outcome.js";
import { readFiles, start } from "./support/flow-files.js";

const [client, server] = ["192.168.0.9", "192.0.2.7"];

/** Each row is `time duration protocol source port destination port flags packets bytes`, and perhaps a label. */
function nfdump(...rows) {
  const lines = rows.map((row) => {
    const [time, ...cells] = row.replace("client", client).replace("server", server).split(" ");
    return [start + Number(time), ...cells, ""].slice(0, 11).join(",");
  });
  return `ts,td,pr,sa,sp,da,dp,flg,ipkt,ibyt,label\n${lines.join("\n")}\n`;
}

const request = "0.1 2 TCP client 40000 server 443 ...AP.SF 5 900";
const reply = "0.2 2 TCP server 443 client 40000 ...AP.S. 4 2200";
const flowsOf = async (rows, options) => (await readFiles({ f: nfdump(...rows) }, options)).rows;

describe("one-way records", () => {
  it("make one flow of a request and its reply, in any order and from any file of the capture", async () => {
    const { rows, report } = await readFiles({
      a: nfdump(reply),
      b: nfdump(request),
      "other/c": nfdump(reply),
    });
    const paired = {
      bytes_out: 900,
      pkts_out: 5,
      bytes_in: 2200,
      pkts_in: 4,
      duration_us: 2_100_000,
    };
    expect(rows).toMatchObject([
      { src_ip: client, dst_port: 443, tcp_flags: "FSPA", line: 2, ...paired },
      { src_ip: server, bytes_in: null },
    ]);
    expect(report.files[0]).toMatchObject({
      rows_read: 1,
      flows_kept: 0,
      rows_skipped: 1,
      rows_joined: 1,
    });
  });

  it("stay apart with --one-way", async () => {
    expect(await flowsOf([request, reply], { oneWay: true })).toMatchObject([
      { bytes_in: null },
      { bytes_in: null },
    ]);
  });

  it.each([
    [
      "a lone SYN",
      "0 0 TCP client 80 server 50000 ......S. 1 60",
      "0 0 TCP server 50000 client 80 ...A.R.. 1 40",
    ],
    [
      "the earlier start",
      "0.1 1 UDP client 53 server 6000 - 1 60",
      "0.2 1 UDP server 6000 client 53 - 1 40",
    ],
    [
      "a low port, in whole seconds",
      "1 1 UDP client 6000 server 53 - 1 60",
      "0 1 UDP server 53 client 6000 - 1 40",
    ],
    [
      "the port, in mid-session",
      "0.2 1 TCP client 50000 server 8080 ...A.... 1 60",
      "0.1 1 TCP server 8080 client 50000 ...AP... 1 40",
    ],
    [
      "a private address",
      "0 0 UDP client 123 server 123 - 1 60",
      "0 0 UDP server 123 client 123 - 1 40",
    ],
    ["a ping", "0 0 ICMP client 0 server 8.0 - 1 60", "0 0 ICMP server 0 client 0.0 - 1 40"],
  ])("know the client by %s", async (_, sent, received) => {
    expect(await flowsOf([received, sent])).toMatchObject([
      { src_ip: client, bytes_out: 60, bytes_in: 40 },
    ]);
  });

  it("keep each exchange on the same ports, and every byte", async () => {
    const ask = (time) => `${time} 0 UDP client 123 server 123 - 1 76`;
    const answer = (time) => `${time} 0 UDP server 123 client 123 - 1 80`;
    const flows = await flowsOf([
      ask(0.1),
      answer(0.2),
      ask(16.1),
      ask(32.1),
      answer(32.2),
      answer(32.3),
      answer(32.4),
      answer(900.5),
    ]);
    expect(flows.map((flow) => [flow.src_ip, flow.bytes_in])).toEqual([
      [client, 80],
      [client, 0],
      [client, 240],
      [server, 0],
    ]);
  });

  it("count as unanswered only where the exporter shows replies, and no answer is implied", async () => {
    const probe = "5 0 TCP client 40001 server 23 ......S. 1 60";
    const half = "5 0 TCP client 40002 server 80 ...AP.SF 5 900";
    const received = async (rows) => (await flowsOf(rows)).map((flow) => flow.bytes_in);
    expect(await received([request, reply, probe, half])).toEqual([2200, 0, null]);
    expect(await received([probe, half])).toEqual([null, null]);
  });

  it("are malicious if either direction is", async () => {
    expect(await flowsOf([`${request} benign`, `${reply} malicious`])).toMatchObject([
      { label: "malicious" },
    ]);
  });

  it("from AWS are not unanswered for want of an ACK", async () => {
    const log = `srcaddr dstaddr srcport dstport protocol packets bytes start end tcp-flags log-status
${client} ${server} 40000 443 6 20 9000 ${start} ${start + 30} 2 OK
${client} ${server} 40001 23 6 2 120 ${start} ${start + 30} 2 OK\n`;
    const { rows, sensorLimits } = await readFiles({ f: log });
    expect(rows.map(outcomeOf)).toEqual(["unknown", "unanswered"]);
    expect([...sensorLimits.values()]).toEqual([["no_ack_flags"]]);
  });
});

describe("Zeek's connections", () => {
  const log = (...rows) =>
    `ts\tuid\tid.orig_h\tid.resp_h\tduration\torig_ip_bytes\n${rows
      .map(
        ([uid, duration, bytes, time = 0]) =>
          `${start + time}\t${uid}\t${client}\t${server}\t${duration}\t${bytes}\n`,
      )
      .join("")}`;
  const bytesOf = async (files, options) =>
    (await readFiles(files, options)).rows.map((row) => row.bytes_out);

  it("are their final record, or else their longest snapshot", async () => {
    const files = {
      "conn.log": log(["A", 5, 50]),
      "open_conn.log": log(["A", 9, 10], ["B", 1, 20], ["B", 2, 30, 7]),
    };
    expect(await bytesOf(files)).toEqual([50, 30]);
    expect(await bytesOf(files, { asFirstRelease: true })).toEqual([50, 10, 20, 30]);
  });

  it("count once in two copies of a log, but an id that is used again is another connection", async () => {
    expect(await bytesOf({ a: log(["A", 1, 10]), b: log(["A", 1, 10], ["A", 1, 20, 60]) })).toEqual(
      [10, 20],
    );
  });
});
