import type { Random } from "../../../support/random.js";
import { publicAddress, subnetAround } from "./addresses.js";
import { repeat } from "./draws.js";

type Service = "directory" | "files" | "mail" | "database" | "shell" | "web";

/** What the hosts of one network share. */
export interface Site {
  /** For hosts that start flows, in the order in which they are handed out. */
  hostAddresses: string[];
  /** Servers and some of the hosts, in the order of their addresses. */
  liveAddresses: string[];
  resolver: string;
  servers: Record<Service, string>;
  databasePort: number;
  timeServers: string[];
  /** The most popular come first, here and in `vendors`. */
  webServers: string[];
  vendors: string[];
  storage: string;
}

/** Networks draw on the same few private subnets, as real ones do, so an address says little about its host. */
const subnets = ["10.0.0", "172.16.8", "192.168.1"];

export function createSite(random: Random): Site {
  const subnet = subnetAround(`${random.pick(subnets)}.0`);
  const gateway = subnet[0] as string;
  const [directory, files, mail, database, shell, web] = random.shuffled(subnet.slice(1, 12)) as [
    string,
    string,
    string,
    string,
    string,
    string,
  ];
  const hostAddresses = [
    ...random.shuffled(subnet.slice(12, 48)),
    ...random.shuffled(subnet.slice(48)),
  ];
  const live = new Set([
    gateway,
    directory,
    files,
    mail,
    database,
    shell,
    web,
    ...hostAddresses.slice(0, 20),
  ]);
  const remote = (count: number): string[] => repeat(count, () => publicAddress(random));
  return {
    hostAddresses,
    liveAddresses: subnet.filter((address) => live.has(address)),
    resolver: random.pick([gateway, gateway, directory]),
    servers: {
      directory,
      files,
      database,
      shell,
      web,
      mail: random.chance(0.5) ? mail : publicAddress(random),
    },
    databasePort: random.pick([1433, 3306, 5432, 6379, 27017]),
    timeServers: remote(4),
    webServers: remote(200),
    vendors: remote(14),
    storage: publicAddress(random),
  };
}
