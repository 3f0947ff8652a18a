import { closeSync, openSync, writeSync } from "node:fs";
import { Random } from "../src/support/random.js";

const fileHeader = Buffer.from("d4c3b2a10200040000000000000000000000040001000000", "hex");
const headersSize = 14 + 20 + 20;
const flags = { syn: 0x02, synAck: 0x12, ack: 0x10, finAck: 0x11 };

interface End {
  address: number;
  port: number;
}

/** Writes a synthetic pcap of web sessions, 50,000 packets a second. `floodShare` of its connections are lone SYNs. */
export function writeSyntheticCapture(path: string, size: number, floodShare: number): void {
  const random = new Random("capture");
  const file = openSync(path, "w");
  const block = Buffer.alloc(1 << 20);
  let written = writeSync(file, fileHeader);
  let used = 0;
  let microseconds = Date.UTC(2024, 2, 1) * 1000;

  function send(from: End, to: End, tcpFlags: number, data = 0): void {
    microseconds += 20;
    const record = block.subarray(used, used + 16 + headersSize + data).fill(0);
    record.writeUInt32LE(Math.floor(microseconds / 1e6), 0);
    record.writeUInt32LE(microseconds % 1e6, 4);
    record.writeUInt32LE(headersSize + data, 8);
    record.writeUInt32LE(headersSize + data, 12);
    record.writeUInt16BE(0x0800, 16 + 12);
    const ip = record.subarray(16 + 14);
    ip.writeUInt8(0x45, 0);
    ip.writeUInt16BE(ip.length, 2);
    ip.writeUInt8(6, 9);
    ip.writeUInt32BE(from.address, 12);
    ip.writeUInt32BE(to.address, 16);
    ip.writeUInt16BE(from.port, 20);
    ip.writeUInt16BE(to.port, 22);
    ip.writeUInt16BE(0x5000 | tcpFlags, 32);
    used += record.length;
  }

  while (written < size) {
    const client = { address: 0x0a000000 + random.int(1, 2000), port: random.int(32_768, 65_535) };
    const server = { address: 0xc6336400 + random.int(1, 254), port: 443 };
    send(client, server, flags.syn);
    if (!random.chance(floodShare)) {
      send(server, client, flags.synAck);
      for (let turn = random.int(1, 40); turn > 0; turn--) {
        send(client, server, flags.ack, random.int(0, 200));
        send(server, client, flags.ack, 1400);
      }
      send(client, server, flags.finAck);
      send(server, client, flags.finAck);
    }
    if (used > block.length / 2) {
      written += writeSync(file, block, 0, used);
      used = 0;
    }
  }
  closeSync(file);
}
