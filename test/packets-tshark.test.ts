import { execFileSync, spawnSync } from "node:child_process";
import { createReadStream } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { withScratch } from "../src/support/scratch.js";
import { emptyAccount, readCapture } from "../src/tracks/detection/formats/packets/read-capture.js";
import { mirrorFiles } from "./support/mirror.js";
import { describeUnless } from "./support/needs.js";
import { describeWithSharedData } from "./support/shared-data.js";

const run = (program, args) =>
  execFileSync(program, args, { encoding: "utf8", maxBuffer: 1 << 26, stdio: "pipe" });

/** Packets and IP bytes, by sender and receiver. */
function add(totals, from, to, packets, bytes) {
  const [packetsSoFar, bytesSoFar] = totals[`${from} ${to}`] ?? [0, 0];
  if (packets > 0) totals[`${from} ${to}`] = [packetsSoFar + packets, bytesSoFar + bytes];
}

async function ourTotals(path) {
  const totals = {};
  for await (const flows of readCapture(createReadStream(path), emptyAccount())) {
    for (const flow of flows) {
      add(totals, flow.src_ip, flow.dst_ip, flow.pkts_out, flow.bytes_out);
      add(totals, flow.dst_ip, flow.src_ip, flow.pkts_in, flow.bytes_in);
    }
  }
  return totals;
}

/** The totals of each interface, and of all. */
function tsharkTotals(path) {
  const fields =
    "frame.interface_id frame.protocols ip.src ip.dst ip.len ipv6.src ipv6.dst ipv6.plen".split(
      " ",
    );
  const columns = [
    "-T",
    "fields",
    "-E",
    "occurrence=f",
    ...fields.flatMap((field) => ["-e", field]),
  ];
  const output = run("tshark", ["-n", "-r", path, "-Y", "ip or ipv6", ...columns]);
  const byInterface = [];
  const all = {};
  for (const line of output.split("\n").filter(Boolean)) {
    const [id, layers, source, destination, length, source6, destination6, payloadLength] =
      line.split("\t");
    const outermost = layers.split(":").find((layer) => layer === "ip" || layer === "ipv6");
    byInterface[id] ??= {};
    for (const totals of [byInterface[id], all]) {
      if (outermost === "ip") add(totals, source, destination, 1, Number(length));
      else add(totals, source6, destination6, 1, Number(payloadLength) + 40);
    }
  }
  return { byInterface, all };
}

describeUnless(
  spawnSync("tshark", ["--version"]).error && "tshark",
  "packets beside tshark",
  () => {
    describeWithSharedData("the public captures", () => {
      it("have tshark's packets and IP bytes, as pcap and as pcapng", { timeout: 180_000 }, () =>
        withScratch(async (scratch) => {
          const captures = mirrorFiles("flows", ".pcap");
          expect(captures.length).toBeGreaterThanOrEqual(50);
          // Each capture becomes an interface of one file, since tshark is slow to start.
          const merged = join(scratch, "all.pcapng");
          run("mergecap", ["-a", "-I", "none", "-w", merged, ...captures]);
          const { byInterface, all } = tsharkTotals(merged);
          for (const [index, path] of captures.entries())
            expect(await ourTotals(path), path).toEqual(byInterface[index]);
          expect(await ourTotals(merged)).toEqual(all);
        }),
      );
    });
  },
);
