import ipaddr from "ipaddr.js";

// An address is compared as text: "4" or "6", and then its bytes in hex. An IPv4 address within IPv6 counts as IPv4.

/** The first and last address of a network such as `10.0.0.0/8`, or undefined if the text is none. */
export function networkRange(text: string): { first: string; last: string } | undefined {
  const [host = "", length, ...rest] = text.trim().split("/");
  const isAddress = ipaddr.IPv4.isValidFourPartDecimal(host) || ipaddr.IPv6.isValid(host);
  if (!isAddress || rest.length > 0 || !/^\d{1,3}$/.test(length ?? "0")) return undefined;
  const bytes = Buffer.from(ipaddr.parse(host).toByteArray());
  const hostBits = length === undefined ? 0 : bytes.length * 8 - Number(length);
  if (hostBits < 0) return undefined;

  const mask = (1n << BigInt(hostBits)) - 1n;
  const address = BigInt(`0x${bytes.toString("hex")}`);
  const isIpv4 = bytes.length === 4 || (address >> 32n === 0xffffn && hostBits <= 32);
  function keyOf(value: bigint): string {
    const hex = value.toString(16).padStart(32, "0");
    return isIpv4 ? `4${hex.slice(-8)}` : `6${hex}`;
  }
  return { first: keyOf(address & ~mask), last: keyOf(address | mask) };
}

const octet = "(25[0-5]|2[0-4]\\d|1?\\d?\\d)";

/** SQL for the same form of an address in a log, or NULL. DuckDB's own `inet` would have to be downloaded. */
export function addressSql(text: string): string {
  const octetsInHex = `list_transform(string_split(regexp_extract(ip, '[\\d.]+$'), '.'), lambda part:
    lpad(lower(to_hex(TRY_CAST(part AS UTINYINT))), 2, '0'))`;
  const groupsInHex = (groups: string): string =>
    `array_to_string(list_transform(string_split(${groups}, ':'), lambda part: lpad(part, 4, '0')), '')`;
  const before = groupsInHex("split_part(ip, '::', 1)");
  const after = groupsInHex("split_part(ip, '::', 2)");
  const groups = "[0-9a-f]{1,4}(:[0-9a-f]{1,4}){0,6}";
  const key = `CASE
    WHEN regexp_full_match(ip, '((::|(0{1,4}:){5})ffff:)?(${octet}\\.){3}${octet}')
      THEN '4' || array_to_string(${octetsInHex}, '')
    WHEN regexp_full_match(ip, '([0-9a-f]{1,4}:){7}[0-9a-f]{1,4}') THEN '6' || ${groupsInHex("ip")}
    WHEN regexp_full_match(ip, '(${groups})?::(${groups})?') AND len(string_split(ip, ':')) <= 9
      THEN '6' || rpad(${before}, (32 - length(${after}))::INTEGER, '0') || ${after} END`;
  const withoutZone = `split_part(lower(${text}), '%', 1)`;
  return `regexp_replace(list_transform([${withoutZone}], lambda ip: ${key})[1], '^60{20}ffff', '4')`;
}
