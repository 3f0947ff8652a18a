import type { Random } from "../../../support/random.js";

const documentationSubnets = ["192.0.2", "198.51.100", "203.0.113"];

/** From the ranges kept for benchmarks (RFC 2544) and documentation (RFC 5737). Benign and malicious flows share them. */
export function publicAddress(random: Random): string {
  const subnet = random.chance(0.03)
    ? random.pick(documentationSubnets)
    : `198.${random.int(18, 19)}.${random.int(0, 255)}`;
  return `${subnet}.${random.int(1, 254)}`;
}

/** The 254 addresses of the /24 around an address, in order. None if it isn't IPv4. */
export function subnetAround(address: string): string[] {
  const prefix = /^(\d+\.\d+\.\d+)\.\d+$/.exec(address)?.[1];
  return prefix === undefined
    ? []
    : Array.from({ length: 254 }, (_, index) => `${prefix}.${index + 1}`);
}
