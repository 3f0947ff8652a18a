import type { Random } from "../../../../../support/random.js";
import { syslog } from "../../../world/activities/index.js";
import type { Host } from "../../../world/model.js";
import { type Entry, Recorder } from "../../../world/recorder.js";
import { DAY, HOUR } from "../../../world/time.js";
import { type LargeCompany, LOG_DAYS } from "../kit/company.js";
import type { Stage } from "../kit/parts.js";
import { isWithin } from "../kit/world.js";

const RENEWAL_HOUR = 5;
const WORKSTATION_ADDRESS = /\b10\.20\.\d+\.\d+\b/g;

/**
 * Workstations trade addresses each morning, so the inventory's are stale. The DHCP server's log
 * bridges that.
 */
export class Leases {
  /** The DHCP server's events. */
  readonly entries: Entry[] = [];
  /** For each day, from the inventory's address to the one in use. */
  private readonly days: Map<string, string>[] = [];
  private readonly firstRenewal: number;

  constructor(company: LargeCompany, stages: Stage[], random: Random) {
    this.firstRenewal = company.day + RENEWAL_HOUR * HOUR;
    const workstations = company.people.map((person) => person.workstation);
    const current = new Map(workstations.map(({ ip }) => [ip, ip]));
    for (let day = 0; day < LOG_DAYS; day++) {
      const time = this.firstRenewal + day * DAY;
      // A workstation with a session open keeps its address.
      const inUse = stages
        .filter((stage) => isWithin(time, stage))
        .map(({ person }) => person.workstation);
      const idle = workstations.filter((host) => !inUse.includes(host));
      // On the first day the stories' workstations trade among themselves, so a stale address leads
      // to another story.
      const first = day === 0 ? stages.map(({ person }) => person.workstation) : [];
      rotate(current, first);
      rotate(
        current,
        idle.filter((host) => !first.includes(host) && random.chance(0.3)),
      );
      this.days.push(new Map(current));

      const log = new Recorder(company, random, time);
      for (const { name, ip } of random.shuffled(workstations)) {
        const leased = current.get(ip);
        log.wait(random.between(1, 9));
        const text = `DHCPACK on ${leased} to ${name} for 86400 seconds`;
        syslog(log, company.dhcpServer, "dhcpd", text, { dst: leased });
      }
      this.entries.push(...log.entries);
    }
  }

  /** Writes the addresses of the event's own day in place of the inventory's. */
  apply(entry: Entry): void {
    const day = Math.min(LOG_DAYS - 1, Math.floor((entry.time - this.firstRenewal) / DAY));
    const leased = this.days[day];
    const { message, source, src_ip } = entry.event;
    const mayHoldAddress = `${message} ${src_ip}`.includes("10.20.") || source === "wazuh";
    if (!leased || !mayHoldAddress) return;
    const text = JSON.stringify(entry.event).replace(
      WORKSTATION_ADDRESS,
      (ip) => leased.get(ip) ?? ip,
    );
    entry.event = JSON.parse(text) as Entry["event"];
  }
}

/** Each host takes the address of the next. */
function rotate(current: Map<string, string>, hosts: Host[]): void {
  const addresses = hosts.map(({ ip }) => current.get(ip) ?? ip);
  for (const [index, { ip }] of hosts.entries())
    current.set(ip, addresses[(index + 1) % hosts.length] ?? ip);
}
