import ipaddr from "ipaddr.js";
import { AddressMask } from "./address-mask.js";

const octet = String.raw`(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;
const paddedOctet = String.raw`(?:25[0-5]|2[0-4]\d|[01]?\d?\d)`;
/** Analysts and models write `[.]`, so that an address can't be clicked. */
const dot = String.raw`(?:\.|\[\.\]|\(\.\)|\[dot\]|\\\.)`;
const groups = "[0-9a-f]{1,4}(?::[0-9a-f]{1,4})";

/**
 * The ways in which an address is written.
 * A masked address is written the same way, so that unmasking finds it again.
 */
const spellings = [
  String.raw`(?<!\w)(?:${groups}{7}|(?:${groups}{0,6})?::(?:${groups}{0,6})?)(?!\w|[.:]\d+\.\d)`,
  String.raw`(?<!\d)${paddedOctet}(?:${dot}${paddedOctet}){3}(?!\d)`,
  // In host names and file names: ip-10-0-0-1.
  String.raw`(?<!\d[-_]?)${octet}(?:[-_]${octet}){3}(?!\d)`,
  // Subnets: 10.1.2.x, 10.1.2/24, 10.1.*.
  String.raw`(?<![\w.-])${octet}(?:${dot}${octet}){2}(?!\d|${dot}\d)`,
  String.raw`(?<![\w.-])${octet}${dot}${octet}(?=${dot}(?:\*|x+\b)|/16\b)`,
];
const anyAddress = new RegExp(spellings.join("|"), "gi");
const word = /[\p{L}\p{N}_]+(?:[.:-][\p{L}\p{N}_]+)*/gu;

/**
 * Renames the addresses wherever they stand in a text, and back again. Only `key` links the two.
 */
export class TextMask {
  private readonly mask: AddressMask;
  private readonly names: Record<"hide" | "reveal", Map<string, string>>;

  /** `names` are what the data calls hosts that have no IP address. */
  constructor(key: string, names: readonly string[] = []) {
    this.mask = new AddressMask(key);
    const pairs = names.map((name) => [name, this.mask.hide(name)] as const);
    const reversed = pairs.map(([name, masked]) => [masked, name] as const);
    this.names = { hide: new Map(pairs), reveal: new Map(reversed) };
  }

  readonly hide = (text: string): string => {
    return this.renameAddresses(this.renameNames(text, "hide"), "hide");
  };

  readonly reveal = (text: string): string => {
    return this.renameNames(this.renameAddresses(text, "reveal"), "reveal");
  };

  private renameNames(text: string, direction: "hide" | "reveal"): string {
    const names = this.names[direction];
    if (names.size === 0) return text;
    return names.get(text) ?? text.replace(word, (found) => names.get(found) ?? found);
  }

  private renameAddresses(text: string, direction: "hide" | "reveal"): string {
    return text.replace(anyAddress, (found) => {
      if (!found.includes(":")) {
        const octets = (found.match(/\d+/g) ?? []).map(Number);
        const renamed = this.mask[direction]([...octets, 0, 0].slice(0, 4).join(".")).split(".");
        return found.replace(/\d+/g, () => renamed.shift() ?? "");
      }
      // Without a digit it is code, such as `[Math]::Add`.
      if (!/\d/.test(found) || !ipaddr.IPv6.isValid(found)) return found;
      const renamed = this.mask[direction](ipaddr.IPv6.parse(found).toString());
      return /[A-F]/.test(found) ? renamed.toUpperCase() : renamed;
    });
  }
}
