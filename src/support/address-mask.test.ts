import fc from "fast-check";
import ipaddr from "ipaddr.js";
import { expect, it } from "vitest";
import { AddressMask } from "./address-mask.js";

const mask = new AddressMask("key");
const byte = fc.integer({ min: 0, max: 255 });
const starts = fc.constantFrom(
  [],
  [10],
  [172],
  [172, 20],
  [192],
  [192, 168],
  [169, 254],
  [100],
  [224],
  [255, 255, 255],
);
const ipv4 = fc
  .tuple(starts, fc.array(byte, { minLength: 4, maxLength: 4 }))
  .map(([start, rest]) => [...start, ...rest].slice(0, 4).join("."));
const ipv6 = fc
  .tuple(fc.constantFrom("2001:db8", "fe80", "ff02", "fd12"), fc.nat(65535))
  .map(([start, end]) => `${start}::1:${end.toString(16)}`);

function kindOf(address) {
  const range = ipaddr.parse(address).range();
  return [
    "private",
    "multicast",
    "linkLocal",
    "loopback",
    "broadcast",
    "uniqueLocal",
    "carrierGradeNat",
  ].includes(range)
    ? range
    : "other";
}

it("can be undone without having been done, and keeps an address's kind", () => {
  const fresh = new AddressMask("key");
  const property = fc.property(fc.oneof(ipv4, ipv6), (address) => {
    expect(fresh.reveal(mask.hide(address))).toBe(address);
    expect(kindOf(mask.hide(address))).toBe(kindOf(address));
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});

it("keeps a subnet together and its hosts apart, under other names", () => {
  const masked = Array.from({ length: 256 }, (_, host) => mask.hide(`198.51.100.${host}`));
  expect(new Set(masked).size).toBe(256);
  expect(new Set(masked.map((address) => address.replace(/\d+$/, ""))).size).toBe(1);
  expect(masked[0]).not.toMatch(/^198\./);
  expect(new AddressMask("another key").hide("198.51.100.0")).not.toBe(masked[0]);
});

it("hides names that aren't IP addresses", () => {
  const masked = mask.hide("00:1b:21:aa:bb:cc");
  expect(masked).toMatch(/^host-[0-9a-f]{12}$/);
  expect([mask.reveal(masked), mask.reveal("00:1b:21:aa:bb:cc")]).toEqual([
    "00:1b:21:aa:bb:cc",
    "",
  ]);
});
