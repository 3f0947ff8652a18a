import { describe, expect, it } from "vitest";
import {
  behind,
  captureStart,
  ethernet,
  extension,
  icmp,
  ipv4,
  ipv6,
  macs,
  pcapFile,
  pcapngBlocks,
  pcapngFile,
  tcp,
  udp,
} from "../../../../../test/support/packet-files.js";
import { sum } from "../../../../support/numbers.js";
import { Random } from "../../../../support/random.js";
import { ConnectionTable } from "./connection-table.js";
import { emptyAccount, readCapture } from "./read-capture.js";

const [client, server] = ["192.0.2.10", "198.51.100.7"];
const [client6, server6] = ["2001:db8::10", "2001:db8::7"];
const out = (payload, options) => ethernet(ipv4(client, server, payload, options));
const back = (payload, options) => ethernet(ipv4(server, client, payload, options));
const asks = (flags, options) => out(tcp(50001, 443, flags, options));
const answers = (flags, options) => back(tcp(443, 50001, flags, options));

async function read(file, chunkSize = 1 << 16) {
  async function* chunks() {
    for (let at = 0; at < file.length; at += chunkSize) yield file.subarray(at, at + chunkSize);
  }
  const result = { flows: [], account: emptyAccount() };
  for await (const batch of readCapture(chunks(), result.account)) {
    result.flows.push(...batch);
  }
  result.flows.sort((a, b) => a.packet - b.packet);
  return result;
}

const flowsOf = async (frames, options) => (await read(pcapFile(frames, options))).flows;
const packetsIn = (flows) => sum(flows.map((flow) => flow.pkts_out + flow.pkts_in));

/** `>S <SA` is a SYN from the client and a SYN-ACK back. A `P` carries data. */
function exchange(script) {
  return script.split(" ").map((step, index) => {
    const send = step[0] === ">" ? asks : answers;
    return [index / 4, send(step.slice(1), { data: step.includes("P") ? 100 : 0 })];
  });
}

const session = exchange(">S <SA >A >PA <PA <PA >FA <FA >A");
const sessionFlow = {
  packet: 1,
  start_us: captureStart * 1e6,
  duration_us: 2e6,
  src_ip: client,
  dst_ip: server,
  src_port: 50001,
  dst_port: 443,
  protocol: 6,
  bytes_out: 300,
  bytes_in: 360,
  pkts_out: 5,
  pkts_in: 4,
  state: "SF",
};

describe("capture files", () => {
  it.each([
    ["pcap", pcapFile(session)],
    ["big-endian pcap", pcapFile(session, { littleEndian: false })],
    ["pcap in nanoseconds", pcapFile(session, { nanoseconds: true })],
    [
      "big-endian pcap in nanoseconds",
      pcapFile(session, { nanoseconds: true, littleEndian: false }),
    ],
    ["pcap with a snap length of 54", pcapFile(session, { snap: 54 })],
    ["pcapng", pcapngFile(session)],
  ])("reads %s in chunks of any size", async (_, file) => {
    for (const size of [1, 7, 100, 1 << 16])
      expect((await read(file, size)).flows).toEqual([sessionFlow]);
  });

  it("gives each section its byte order, and each interface its link type and clock", async () => {
    const [little, big] = [pcapngBlocks(true), pcapngBlocks(false)];
    const query = (port) => ipv4(client, server, udp(port, 53));
    const seconds = BigInt(captureStart);
    const { flows, account } = await read(
      Buffer.concat([
        little.section(),
        little.interface(1, { resolution: 9 }),
        little.interface(101, { resolution: 3 }),
        little.interface(127),
        little.block(5, Buffer.alloc(12)),
        little.packet(0, seconds * 10n ** 9n + 123_456_789n, ethernet(query(1001))),
        little.packet(1, seconds * 1000n + 250n, query(1002)),
        little.packet(2, 0n, Buffer.alloc(60)),
        little.simplePacket(ethernet(query(1003))),
        big.section(),
        big.interface(228, { resolution: 0x80 | 10, offset: captureStart }),
        big.packet(0, 1536n, query(1004)),
      ]),
    );
    expect(flows.map((flow) => [flow.src_port, flow.start_us - captureStart * 1e6])).toEqual([
      [1001, 123_456],
      [1002, 250_000],
      [1004, 1_500_000],
    ]);
    expect(account).toMatchObject({ packets: 5, timeless: 1, otherLinks: new Map([[127, 1]]) });
  });

  it.each([
    ["VLAN", 1, `${macs} 8100 0064 0800`],
    ["QinQ", 1, `${macs} 88a8 0001 8100 0064 0800`],
    ["MPLS", 1, `${macs} 8847 00010040 00020140`],
    ["PPPoE", 1, `${macs} 8864 1100 0001 0030 0021`],
    ["SNAP", 1, `${macs} 0040 aaaa03 000000 0800`],
    ["Linux cooked", 113, "0000 0001 0006 00005e0053010000 0800"],
    ["Linux cooked with a VLAN", 113, "0000 0001 0006 00005e0053010000 8100 0064 0800"],
    ["Linux cooked v2", 276, "0800 0000 00000002 0001 00 06 00005e0053010000"],
    ["raw IP", 101, ""],
    ["loopback", 0, "02000000"],
    ["OpenBSD's loopback", 108, "00000002"],
    ["PPP", 9, "ff03 0021"],
    ["Cisco HDLC", 104, "0f00 0800"],
  ])("finds IP behind %s", async (_, linkType, header) => {
    const frames = session.map(([time, frame]) => [time, behind(header, frame.subarray(14))]);
    expect(await flowsOf(frames, { linkType })).toEqual([sessionFlow]);
  });

  it("counts what is not IP, can't be read, or has no ports", async () => {
    const frames = [
      behind(`${macs} 0806`, Buffer.alloc(28)),
      asks("S").subarray(0, 20),
      out(udp(1, 2), { length: 12 }),
      asks("S").subarray(0, 36),
      out({ protocol: 47, bytes: Buffer.alloc(30) }),
    ];
    const { flows, account } = await read(pcapFile(frames.map((frame) => [0, frame])));
    expect(account).toMatchObject({
      packets: 5,
      notIp: 1,
      unreadable: 2,
      portless: 1,
      tunnelled: 1,
    });
    expect(flows).toMatchObject([
      { protocol: 6, dst_port: null, bytes_out: 40, state: null },
      { protocol: 47, dst_port: null, bytes_out: 50 },
    ]);
  });
});

describe("IP", () => {
  it("counts no padding, and takes an offloaded packet's length from its frame", async () => {
    const large = tcp(50001, 443, "PA", { data: 70_000 });
    const frames = [
      [0, Buffer.concat([asks("S"), Buffer.alloc(6)])],
      [1, out(large, { length: 0 })],
      [2, ethernet(ipv6(client6, server6, large, { length: 0 }))],
    ];
    expect(await flowsOf(frames, { snap: 96 })).toMatchObject([
      { bytes_out: 70_080 },
      { bytes_out: 70_060 },
    ]);
  });

  it("adds fragments to their flow in any order", async () => {
    const rest = { protocol: 17, bytes: Buffer.alloc(80, 7) };
    const fragments = [
      out(udp(4000, 5000, 72), { id: 9, fragment: 0x2000 }),
      out(rest, { id: 9, fragment: 0x2000 | 10 }),
      out(rest, { id: 9, fragment: 20 }),
    ];
    for (const order of [fragments, fragments.toReversed()]) {
      const frames = [...order, out(rest, { id: 10, fragment: 20 })].map((frame) => [0, frame]);
      expect(await flowsOf(frames)).toMatchObject([
        { src_port: 4000, dst_port: 5000, pkts_out: 3, bytes_out: 300 },
        { src_port: null, dst_port: null, pkts_out: 1 },
      ]);
    }
  });

  it("reads past IPv6's extension headers and fragments", async () => {
    const first = extension(44, "00 0001 00000009", udp(4000, 5000, 8));
    const options = extension(
      0,
      "00 0104 00000000",
      extension(60, `01 010c ${"00".repeat(12)}`, first),
    );
    const last = extension(44, "00 0010 00000009", { protocol: 17, bytes: Buffer.alloc(8, 7) });
    const frames = [options, last].map((payload) => [0, ethernet(ipv6(client6, server6, payload))]);
    expect(await flowsOf(frames)).toMatchObject([
      {
        src_ip: client6,
        dst_ip: server6,
        protocol: 17,
        dst_port: 5000,
        pkts_out: 2,
        bytes_out: 88 + 56,
      },
    ]);
  });
});

describe("connections", () => {
  it.each([
    [">S >S", "S0"],
    [">S <RA", "REJ"],
    [">S <SA >A >PA", "S1"],
    [">S <SA >A >FA <A", "S2"],
    [">S <SA >A <FA >A", "S3"],
    [">S <SA >R", "RSTO"],
    [">S <SA >PA <R", "RSTR"],
    [">S >R", "RSTOS0"],
    ["<SA <R", "RSTRH"],
    [">S >F", "SH"],
    ["<SA <FA", "SHR"],
    ["<PA >A", "OTH"],
    ["<SA >S >A", "S1"],
  ])("calls %s %s, from the client", async (script, state) => {
    expect(await flowsOf(exchange(script))).toMatchObject([
      { src_ip: client, dst_port: 443, state },
    ]);
  });

  const sizes = async (frames) =>
    (await flowsOf(frames)).map((flow) => flow.pkts_out + flow.pkts_in);

  it("starts a new flow when ports are used again", async () => {
    expect(await sizes([...session, [2.5, asks("S", { sequence: 77 })]])).toEqual([9, 1]);
    expect(await sizes([...exchange(">S <SA >A"), [1, asks("S", { sequence: 77 })]])).toEqual([
      3, 1,
    ]);
    expect(await sizes(exchange(">S <RA >S <RA"))).toEqual([2, 2]);
  });

  it("ends flows at Zeek's timeouts", async () => {
    const repeated = (frame, ...times) => times.map((time) => [time, frame]);
    expect(await sizes(repeated(asks("S"), 0, 1, 3, 7))).toEqual([3, 1]);
    expect(await sizes([...exchange(">S <SA"), ...repeated(asks("A"), 299, 598, 900)])).toEqual([
      4, 1,
    ]);
    expect(await sizes([...session, ...repeated(asks("A"), 6, 12)])).toEqual([10, 1]);
    expect(await sizes(repeated(out(tcp(50001, 22, "PA")), 0, 3000))).toEqual([2]);
    expect(await sizes(repeated(out(udp(4000, 123)), 0, 59, 120))).toEqual([2, 1]);
    expect(await sizes(repeated(out(udp(4000, 53)), 0, 9, 20))).toEqual([2, 1]);
  });

  it("pairs UDP and ICMP with their replies", async () => {
    const frames = [
      out(udp(4000, 53)),
      back(udp(53, 4000, 50)),
      back(udp(53, 4001)),
      out(icmp(8)),
      back(icmp(0)),
      back(icmp(3, 1)),
      ethernet(ipv6(client6, server6, icmp(128, 0, 58))),
      ethernet(ipv6(server6, client6, icmp(129, 0, 58))),
    ];
    expect(await flowsOf(frames.map((frame) => [0, frame]))).toMatchObject([
      { src_ip: client, dst_port: 53, bytes_out: 28, bytes_in: 78, state: "SF" },
      { src_ip: client, dst_port: 53, pkts_out: 0, pkts_in: 1, state: "SHR" },
      { src_ip: client, protocol: 1, src_port: 8, dst_port: 0, pkts_in: 1 },
      { src_ip: server, protocol: 1, src_port: 3, dst_port: 1, pkts_in: 0 },
      { src_ip: client6, protocol: 58, src_port: 128, dst_port: 129, pkts_in: 1 },
    ]);
  });

  it("holds few connections open in a flood, and keeps a conversation whole", () => {
    const flows = [];
    const table = new ConnectionTable((flow) => flows.push(flow), 100);
    const send = (source, sourcePort, destination, destinationPort) =>
      table.add({
        time: 0,
        protocol: 17,
        ipBytes: 28,
        tcp: null,
        source,
        sourcePort,
        destination,
        destinationPort,
      });
    send("aaaa", 4000, "bbbb", 443);
    send("bbbb", 443, "aaaa", 4000);
    for (let port = 1; port <= 1000; port++) send("cccc", 5000, "bbbb", port);
    send("aaaa", 4000, "bbbb", 443);
    expect(flows.length).toBeGreaterThan(900);
    expect(table.endedEarly).toBe(flows.length);
    table.end();
    expect(flows.filter((flow) => flow.src_port === 4000)).toMatchObject([
      { pkts_out: 2, pkts_in: 1 },
    ]);
    expect(packetsIn(flows)).toBe(1003);
  });
});

describe.each([
  ["pcap", pcapFile],
  ["pcapng", pcapngFile],
])("a damaged %s file", (name, write) => {
  const tagged = behind(
    `${macs} 8100 0064 86dd`,
    ipv6(client6, server6, extension(44, "00 0001 00000009", udp(1, 2))),
  );
  const frames = [...session, [3, tagged], [4, out(icmp(8))], [5, out(udp(1, 2), { fragment: 5 })]];
  const whole = write(frames);

  it("gives the packets before a cut, and says where it is", async () => {
    const ends = frames.map((_, count) => write(frames.slice(0, count)).length);
    for (let size = ends[0]; size < whole.length; size++) {
      const { flows, account } = await read(whole.subarray(0, size));
      const count = ends.findLastIndex((end) => end <= size);
      expect(packetsIn(flows)).toBe(count);
      expect(account.stop).toEqual(
        ends[count] === size ? undefined : { kind: "cut", offset: ends[count] },
      );
    }
  });

  it("accounts for every packet, or says that it stopped", async () => {
    const stops = new Set();
    for (let seed = 0; seed < 1500; seed++) {
      const random = new Random("damage", name, seed);
      const file = Buffer.from(whole);
      for (let left = random.int(1, 8); left > 0; left--) {
        file[random.int(0, file.length - 1)] = random.pick([0, 255, random.int(0, 255)]);
      }
      const { flows, account } = await read(file, random.int(20, 400));
      const { packets, notIp, unreadable, timeless, otherLinks, stop } = account;
      expect(packetsIn(flows) + notIp + unreadable + timeless + sum([...otherLinks.values()])).toBe(
        packets,
      );
      stops.add(stop?.kind);
    }
    expect(stops).toEqual(new Set([undefined, "cut", "damaged"]));
  });
});
