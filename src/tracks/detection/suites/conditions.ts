import ipaddr from "ipaddr.js";
import { sqlText } from "../../../support/database.js";
import type { SuiteCapture } from "./captures.js";

/** SQL for an address as a number, which is null if it isn't IPv4. */
export function ipv4Number(column: string): string {
  const octets = [1, 2, 3, 4].map((place) => {
    return `try_cast(split_part(${column}, '.', ${place}) AS BIGINT) * ${256 ** (4 - place)}`;
  });
  return octets.join(" + ");
}

/** SQL: whether an `ipv4Number` lies in any of the subnets. An address alone is a subnet of one. */
export function inSubnets(number: string, subnets: readonly string[]): string {
  const tests = subnets.map((subnet) => {
    const [address, bits] = ipaddr.IPv4.parseCIDR(subnet.includes("/") ? subnet : `${subnet}/32`);
    const first = Buffer.from(address.octets).readUInt32BE();
    return `${number} >> ${32 - bits} = ${first >>> (32 - bits)}`;
  });
  return `(${tests.join(" OR ")})`;
}

export function inList(column: string, values: readonly string[]): string {
  return values.length === 0 ? "false" : `${column} IN (${values.map(sqlText).join(", ")})`;
}

/** SQL: whether a flow is to or from one of its capture's listed hosts. */
export function touchesListedHost(captures: readonly SuiteCapture[]): string {
  const cases = captures.map(({ name, hosts }) => {
    return `WHEN ${sqlText(name)} THEN ${inList("src_ip", hosts)} OR ${inList("dst_ip", hosts)}`;
  });
  return `CASE capture ${cases.join(" ")} END`;
}
