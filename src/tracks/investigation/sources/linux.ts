import type { Host, Process } from "../world/model.js";
import type { Recorder } from "../world/recorder.js";
import { type Fields, type Parties, pairs, present } from "./message.js";

export function syslog(
  log: Recorder,
  host: Host,
  program: string,
  text: string,
  parties: Parties = {},
): void {
  const pid = log.random.int(900, 60_000);
  log.write({
    source: "linux",
    host: host.name,
    user: parties.user ?? null,
    src_ip: parties.src ?? null,
    dst_ip: parties.dst ?? null,
    message: `${host.name} ${program}[${pid}]: ${text}`,
    fields: { hostname: host.name, program, pid, message: text },
  });
}

/** The records of one system call, merged as a log shipper merges them. */
export function auditd(
  log: Recorder,
  process: Process,
  syscall: string,
  details: Fields,
  dst?: string,
): void {
  const { host, user } = process;
  const shown = {
    SYSCALL: syscall,
    UID: user.name,
    ses: process.logonId,
    pid: process.pid,
    exe: process.image,
    ...details,
  };
  const msg = `audit(${(log.now / 1000).toFixed(3)}:${Math.floor((log.now - log.company.day) / 10)})`;
  log.write({
    source: "linux",
    host: host.name,
    user: user.name,
    src_ip: dst ? host.ip : null,
    dst_ip: dst ?? null,
    message: `${host.name} auditd: ${pairs(shown)}`,
    fields: present({
      type: "SYSCALL",
      msg,
      node: host.name,
      arch: "c000003e",
      success: "yes",
      comm: process.image.split("/").at(-1),
      ...shown,
    }),
  });
}
