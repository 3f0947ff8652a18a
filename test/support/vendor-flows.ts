import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { readFiles } from "./flow-files.js";

export const nine = Date.UTC(2024, 2, 1, 9) / 1000;
export const [client, server] = ["192.0.2.10", "198.51.100.7"];

/** The first connection of every sample in test/fixtures/inputs. */
export const session = {
  src_ip: client,
  dst_ip: server,
  src_port: 50001,
  dst_port: 443,
  protocol: "TCP",
  start_us: nine * 1e6,
  duration_us: 2e6,
  bytes_out: 360,
  pkts_out: 5,
  bytes_in: 2208,
  pkts_in: 4,
};
export const request = { ...session, bytes_in: null, pkts_in: null };

export const fixture = (name) =>
  readFileSync(new URL(`../fixtures/inputs/${name}`, import.meta.url), "utf8");
export const firstObject = (name) => JSON.parse(fixture(name).split("\n")[0]);
export const linesOf = (...lines) => `${lines.join("\n")}\n`;
export const jsonLines = (...objects) =>
  linesOf(...objects.map((object) => JSON.stringify(object)));
export const indented = (value) => JSON.stringify(value, null, 2);

/** Reads each file as a capture of its own, and expects them all to be of this format and to hold these flows. */
export async function expectFlows(format, files, flows, options) {
  const apart = Object.entries(files).map(([name, content]) => [`${name}/log`, content]);
  const result = await readFiles(Object.fromEntries(apart), options);
  expect(result.rejects).toEqual([]);
  expect(result.report.files.map((file) => file.format)).toEqual(apart.map(() => format));
  for (const [path] of apart) expect(result.flowsOf(path), path).toMatchObject(flows);
  return result;
}
