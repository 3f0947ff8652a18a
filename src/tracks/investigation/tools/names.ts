import { isIP } from "node:net";
import ipaddr from "ipaddr.js";

// Logs, inventories and contestants spell one thing in several ways. Equal keys mean the same thing.

/** `WS-12.corp.example` and `ws-12$` are `ws-12`. */
export function hostKey(name: string): string {
  const host = name.trim().toLowerCase();
  return isIP(host) ? addressKey(host) : host.replace(/^\\+|\$$|\..*/g, "");
}

/** `CORP\Ann`, `ann@corp.example`, `arn:aws:iam::1:user/ann` and `system:serviceaccount:web:ann` are `ann`. */
export function userKey(name: string): string {
  return name
    .trim()
    .toLowerCase()
    .replace(/^.*\\|^arn:.*:user\/(.*\/)?|^system:serviceaccount:.*:|@.*/g, "");
}

/** `::ffff:10.0.0.5` and `10[.]0[.]0[.]5` are `10.0.0.5`. */
export function addressKey(written: string): string {
  const address = written.trim().toLowerCase().replaceAll("[.]", ".");
  // An IPv4 address that Node accepts has one spelling already.
  return isIP(address) === 6 && ipaddr.isValid(address)
    ? ipaddr.process(address).toString()
    : address;
}
