import type { Random } from "../../../support/random.js";

export function characters(random: Random, alphabet: string, length: number): string {
  const codes: number[] = [];
  for (let i = 0; i < length; i++)
    codes.push(alphabet.charCodeAt(Math.floor(random.next() * alphabet.length)));
  return String.fromCharCode(...codes);
}

export function hex(random: Random, length: number): string {
  return characters(random, "0123456789abcdef", length);
}

export function uuid(random: Random): string {
  return `${hex(random, 8)}-${hex(random, 4)}-4${hex(random, 3)}-a${hex(random, 3)}-${hex(random, 12)}`;
}

/**
 * An AWS identifier. It ends as those in AWS's documentation do, so that secret scanners pass over
 * it.
 */
export function awsId(random: Random, prefix: "AKIA" | "ASIA" | "AIDA"): string {
  return `${prefix}${characters(random, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", 9)}EXAMPLE`;
}

export function clientPort(random: Random): number {
  return random.int(49152, 65535);
}
