import fc from "fast-check";
import { expect, it } from "vitest";
import { TextMask } from "./text-mask.js";

const mask = new TextMask("secret", ["printer-7", "00:1a:2b:3c:4d:5e", "front desk"]);
const octets = mask.hide("147.32.84.165").split(".");

it.each([
  ["to 147.32.84.165:443, again.", `to ${octets.join(".")}:443, again.`],
  ["It is 147.32.84.165.", `It is ${octets.join(".")}.`],
  ["147[.]32[.]84[.]165", octets.join("[.]")],
  ["ip-147-32-84-165.internal", `ip-${octets.join("-")}.internal`],
  ["conn_147_32_84_165", `conn_${octets.join("_")}`],
  ["::ffff:147.32.84.165", `::ffff:${octets.join(".")}`],
  ["147.32.84.x", `${octets.slice(0, 3).join(".")}.x`],
  ["147.32.*", `${octets.slice(0, 2).join(".")}.*`],
  ["src:2001:db8::7: refused", `src:${mask.hide("2001:db8::7")}: refused`],
  ["[2001:DB8::7]:80", `[${mask.hide("2001:db8::7").toUpperCase()}]:80`],
])("renames the address in %s, and back", (text, masked) => {
  expect(mask.hide(text)).toBe(masked);
  expect(masked).not.toBe(text);
  expect(mask.reveal(masked)).toBe(text);
});

it("renames unusual spellings as the usual one, and hosts that have no IP address", () => {
  expect(mask.hide("147.032.084.165")).toBe(octets.join("."));
  expect(mask.hide("2001:0db8:0:0:0:0:0:7")).toBe(mask.hide("2001:db8::7"));
  for (const text of ["printer-7 asked 00:1a:2b:3c:4d:5e.", "front desk"]) {
    expect(mask.hide(text)).not.toMatch(/printer|1a:2b|desk/);
    expect(mask.reveal(mask.hide(text))).toBe(text);
  }
});

it("leaves alone what only looks like an address", () => {
  const text =
    "2026-06-03T10:11:12.345Z T1059.001 10.0.19041.1 llama-3.1.2 [Math]::Add 0.95 TCP/23 iot23-34-1";
  expect(mask.hide(text)).toBe(text);
});

it("undoes itself in any text of addresses, and depends on the key", () => {
  const part = fc.oneof(fc.ipV4(), fc.nat(300).map(String), fc.constantFrom("x", "*", "/24", "a"));
  const text = fc
    .array(fc.tuple(part, fc.constantFrom(" ", ".", "-", ":", ", ", "/")))
    .map((all) => all.flat().join(""));
  fc.assert(
    fc.property(text, (one) => mask.reveal(mask.hide(one)) === one),
    { seed: 1, numRuns: 500 },
  );
  expect(new TextMask("other").hide("147.32.84.165")).not.toBe(octets.join("."));
});
