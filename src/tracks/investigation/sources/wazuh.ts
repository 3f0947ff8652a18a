import type { Host } from "../world/model.js";
import type { Recorder } from "../world/recorder.js";
import { iso } from "../world/time.js";
import { type Fields, type Parties, pairs, present } from "./message.js";

export interface WazuhAlert extends Parties {
  description: string;
  /** From 0 to 15. */
  level: number;
  /** A stock rule's id. Without one it is a local rule. */
  id?: number;
  groups?: string[];
  data?: Fields;
  /** For file integrity alerts. */
  syscheck?: Fields;
}

interface Route {
  decoder: string;
  location: string;
  groups?: string[];
}

function integrity(decoder: string, change: string): Route {
  return {
    decoder,
    location: "syscheck",
    groups: ["ossec", "syscheck", `syscheck_entry_${change}`, "syscheck_file"],
  };
}

/** How the stock ruleset comes to each of these rules. */
const STOCK: Record<string, Route> = {
  550: integrity("syscheck_integrity_changed", "modified"),
  553: integrity("syscheck_deleted", "deleted"),
  554: integrity("syscheck_new_entry", "added"),
  2902: {
    decoder: "dpkg-decoder",
    location: "/var/log/dpkg.log",
    groups: ["syslog", "dpkg", "config_changed"],
  },
  31101: {
    decoder: "web-accesslog",
    location: "/var/log/nginx/access.log",
    groups: ["web", "accesslog", "attack"],
  },
};
const LOCAL: Record<Host["os"], Route> = {
  windows: { decoder: "windows_eventchannel", location: "EventChannel" },
  linux: { decoder: "auditd", location: "/var/log/audit/audit.log" },
};
const MAILED_FROM_LEVEL = 12;

export function wazuh(log: Recorder, host: Host, alert: WazuhAlert): void {
  const { description, level, data, syscheck } = alert;
  const id = String(alert.id ?? log.company.random.fork(description).int(100_000, 119_999));
  const { decoder, location, groups = alert.groups ?? ["local"] } = STOCK[id] ?? LOCAL[host.os];
  log.write({
    source: "wazuh",
    host: host.name,
    user: alert.user ?? null,
    src_ip: alert.src ?? null,
    dst_ip: alert.dst ?? null,
    message:
      `Wazuh rule ${id} level ${level} on ${host.name}: ${description} ${pairs({ user: alert.user, srcip: alert.src, ...data, ...syscheck })}`.trimEnd(),
    fields: present({
      timestamp: iso(log.now).replace("Z", "+0000"),
      id: `${Math.floor(log.now / 1000)}.${log.random.int(1000, 9_999_999)}`,
      rule: { id, level, description, groups, mail: level >= MAILED_FROM_LEVEL },
      agent: {
        id: String(log.company.hosts.indexOf(host) + 1).padStart(3, "0"),
        name: host.name,
        ip: host.ip,
      },
      manager: { name: "wazuh-manager" },
      decoder: { name: decoder },
      location,
      data: alert.src ? { srcip: alert.src, ...data } : data,
      syscheck,
    }),
  });
}
