import { createHash } from "node:crypto";
import ipaddr from "ipaddr.js";
import { LRUCache } from "lru-cache";
import { Random } from "./random.js";

/** Ranges that map onto themselves, so that an address keeps its kind. */
const keptRanges = [
  ...["0.0.0.0/32", "100.64.0.0/10", "169.254.0.0/16", "172.16.0.0/12", "192.168.0.0/16"],
  "255.255.255.255/32",
  ...["::/128", "::ffff:0:0/96", "fe80::/64", "ff02::/16"],
].map((range) => {
  const [address, length] = ipaddr.parseCIDR(range);
  return { bytes: address.toByteArray(), length };
});

/**
 * First bytes of IPv4 under which every address is public.
 * They are shuffled; every other first byte stays.
 */
const publicFirstBytes = Array.from({ length: 223 }, (_, i) => i + 1).filter(
  (byte) => ![10, 100, 127, 169, 172, 192].includes(byte),
);

/**
 * A keyed one-to-one renaming that keeps private, public and multicast addresses apart, and subnets
 * together.
 */
export class AddressMask {
  private readonly key: string;
  private readonly shuffled: number[];
  private readonly recent = new LRUCache<string, string>({ max: 50_000 });
  /**
   * Names that aren't IP addresses are hashed, and a hash can't be undone, so each is remembered
   * here.
   */
  private readonly tokens = new Map<string, string>();

  constructor(key: string) {
    this.key = key;
    this.shuffled = new Random("address mask", key).shuffled(publicFirstBytes);
  }

  hide(address: string): string {
    let masked: string | null | undefined = this.recent.get(address);
    if (masked === undefined) {
      masked = this.rename(address, "hide");
      masked ??= `host-${this.digest(`token ${address}`).toString("hex", 0, 6)}`;
      if (masked.startsWith("host-")) this.tokens.set(masked, address);
      this.recent.set(address, masked);
    }
    return masked;
  }

  /**
   * The real address behind a masked one; an empty string, which matches no flow, if there is none.
   */
  reveal(masked: string): string {
    return this.tokens.get(masked) ?? this.rename(masked, "reveal") ?? "";
  }

  /**
   * Flips each bit by a hash of the real bits before it, so that addresses with a common prefix
   * keep one.
   */
  private rename(address: string, direction: "hide" | "reveal"): string | null {
    const given = bytesOf(address);
    if (!given) return null;
    const result = [...given];
    const from = direction === "hide" ? publicFirstBytes : this.shuffled;
    const to = direction === "hide" ? this.shuffled : publicFirstBytes;
    if (given.length === 4) result[0] = to[from.indexOf(given[0] ?? 0)] ?? given[0] ?? 0;
    const real = direction === "hide" ? given : result;

    for (let byte = 1; byte < given.length; byte++) {
      const flips = this.digest(`${given.length} ${real.slice(0, byte)}`);
      for (let bit = 0; bit < 8; bit++) {
        const node = (256 + (real[byte] ?? 0)) >> (8 - bit);
        if (bitAt(flips, node) && !leadsToKeptRange(real, byte * 8 + bit)) {
          result[byte] = (result[byte] ?? 0) ^ (128 >> bit);
        }
      }
    }
    return ipaddr.fromByteArray(result).toString();
  }

  private digest(text: string): Buffer {
    return createHash("sha256").update(`${this.key} ${text}`).digest();
  }
}

/** Only an address in its usual spelling, which is the one that renaming gives back. */
function bytesOf(address: string): number[] | null {
  if (!ipaddr.isValid(address)) return null;
  const bytes = ipaddr.parse(address).toByteArray();
  return ipaddr.fromByteArray(bytes).toString() === address ? bytes : null;
}

function bitAt(bytes: ArrayLike<number>, index: number): number {
  return ((bytes[index >> 3] ?? 0) >> (7 - (index & 7))) & 1;
}

function leadsToKeptRange(address: number[], depth: number): boolean {
  return keptRanges.some(({ bytes, length }) => {
    if (bytes.length !== address.length || depth >= length) return false;
    for (let bit = 0; bit < depth; bit++) {
      if (bitAt(bytes, bit) !== bitAt(address, bit)) return false;
    }
    return true;
  });
}
