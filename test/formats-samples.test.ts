import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { readFiles } from "./support/flow-files.js";
import { behind, ethernet, ipv4, macs, pcapFile, pcapngFile, udp } from "./support/packet-files.js";
import { client, expectFlows, fixture, request, server, session } from "./support/vendor-flows.js";

it.each([
  ["ecs.ndjson", "ecs", session],
  ["splunk-cim.csv", "splunk-cim", session],
  ["nfdump.ndjson", "nfdump-json", { ...request, tcp_flags: "FSPA" }],
  ["paloalto-export.csv", "palo-alto", session],
  ["rwcut.txt", "silk", { ...request, tcp_flags: "FSPA" }],
  ["goflow2.ndjson", "goflow2", { ...request, tcp_flags: "FSPA", sampling_rate: 100 }],
  ["gcp-vpc.ndjson", "gcp-vpc", request],
  ["azure-nsg-PT1H.json", "azure", session],
  ["aws-cloudwatch.csv", "aws-vpc", request],
  ["fortigate.log", "fortigate", session],
  ["pmacct.csv", "pmacct", { ...request, tcp_flags: "FSPA" }],
])("reads %s, however it was saved", async (name, format, first) => {
  const text = fixture(name);
  const second = {
    src_ip: "192.0.2.11",
    dst_port: 53,
    protocol: "UDP",
    bytes_out: 68,
    duration_us: 1e6,
  };
  const files = {
    plain: text,
    windows: Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
    gzip: gzipSync(text.trimEnd()),
  };
  const { rows, warnings } = await expectFlows(format, files, [first, second]);
  expect(new Set(rows.map((row) => row.capture)).size).toBe(3);
  expect(warnings).not.toContain("no column was found");
});

describe("packet captures", () => {
  const frames = [
    [0.25, ethernet(ipv4(client, server, udp(50001, 53, 40)))],
    [0.5, behind(`${macs} 0806`, Buffer.alloc(28))],
    [0.75, ethernet(ipv4(server, client, udp(53, 50001, 90)))],
  ];
  const file = pcapFile(frames);
  const lookUp = {
    src_ip: client,
    dst_port: 53,
    protocol: "UDP",
    bytes_out: 68,
    bytes_in: 118,
    tcp_flags: "SF",
  };

  it("become flows, and what is not IP is counted", async () => {
    const files = { pcap: file, pcapng: gzipSync(pcapngFile(frames)) };
    const flow = { ...lookUp, start_us: session.start_us + 250_000, duration_us: 500_000 };
    const { report, rows, warnings } = await expectFlows("pcap", files, [flow]);
    expect(report.files[0]).toMatchObject({ flows_kept: 1, rows_skipped: 1 });
    expect(rows[0].uid).toBe("pkt1");
    expect(warnings).toContain("packets that are not IP");
  });

  it("keep the times of a sandbox whose clock starts in 1970", async () => {
    const early = pcapFile(
      frames.map(([time, frame]) => [time + 20 - session.start_us / 1e6, frame]),
    );
    await expectFlows("pcap", { early }, [{ start_us: 20_250_000 }]);
  });

  it("say where they are cut or damaged", async () => {
    const damaged = Buffer.from(file).fill(0xff, pcapFile(frames.slice(0, 2)).length);
    const { warnings, badRows, rows } = await readFiles({ cut: file.subarray(0, -5), damaged });
    expect(rows).toMatchObject([{ bytes_in: 0 }, { bytes_in: 0 }]);
    expect(warnings).toContain(
      "cut: it is cut off after byte 180, and 2 whole packets came before",
    );
    expect(badRows.first).toMatchObject([
      { reason: expect.stringContaining("damaged at byte 180, after 2 packets") },
    ]);
  });

  it("name a link type that isn't read", async () => {
    const { warnings, rows } = await readFiles({ wifi: pcapFile(frames, { linkType: 127 }) });
    expect(rows).toEqual([]);
    expect(warnings).toContain("3 of 3 packets went unread: they have link type 127");
  });
});
