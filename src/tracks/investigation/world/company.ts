import type { Random } from "../../../support/random.js";
import { characters, uuid } from "./identifiers.js";
import { Internet } from "./internet.js";
import type { Account, Host, Outsider, Person } from "./model.js";
import { hirePeople, machineAccount } from "./people.js";
import { buildServers, type Servers } from "./servers.js";
import { DAY } from "./time.js";

const NAMES = [
  "aldermere",
  "brackwell",
  "calloway",
  "dunmarsh",
  "elmstead",
  "farrowby",
  "greyfold",
  "halverton",
];
const APPLICATIONS = ["erp", "sql", "crm", "docs", "reports", "print", "intranet", "payroll"];
const WORKLOADS = [
  "billing",
  "catalog",
  "checkout",
  "search",
  "analytics",
  "notify",
  "shipping",
  "media",
];
const DATASETS = [
  "invoices",
  "customer-exports",
  "contracts",
  "analytics",
  "hr-records",
  "db-snapshots",
  "media",
  "app-logs",
];
const SITES = [
  "news",
  "search",
  "maps",
  "travel",
  "weather",
  "bank",
  "supplier",
  "courier",
  "video",
  "learning",
  "chat",
  "payroll",
];
const FIRST_MONDAY = Date.UTC(2025, 0, 6);

export interface Company extends Servers {
  /** Facts that must be the same whenever they are asked for are drawn from forks of this. */
  random: Random;
  /** Midnight, UTC, of the working day that the logs cover. */
  day: number;
  domain: string;
  /** The Windows domain's short name. */
  realm: string;
  domainSid: string;
  awsAccount: string;
  tenantId: string;
  people: Person[];
  admins: Person[];
  developers: Person[];
  staff: Person[];
  /** Domain accounts with a service principal name. */
  serviceAccounts: Account[];
  /** IAM users of applications. */
  cloudAccounts: Account[];
  /** Kubernetes service accounts, `sa-` and a namespace's name each. */
  clusterAccounts: Account[];
  backupAccount: Account;
  buckets: string[];
  namespaces: string[];
  hosts: Host[];
  accounts: Account[];
  internet: Internet;
  /** What the internet sees of any host inside. */
  office: Outsider;
  sites: Outsider[];
  /** They probe the web servers all day, and get nowhere. */
  crawlers: Outsider[];
  updateSite: Outsider;
  packageSite: Outsider;
  awsApi: Outsider;
  entraApi: Outsider;
}

/** `weekday` counts from Monday, 0. Without one, it is drawn. */
export function buildCompany(random: Random, weekday?: number): Company {
  const name = random.pick(NAMES);
  const day = FIRST_MONDAY + (7 * random.int(0, 50) + (weekday ?? random.int(0, 4))) * DAY;
  const internet = new Internet(random.fork("internet"), day);
  const people = hirePeople(random, internet);
  const admins = people.filter((person) => person.kind === "admin");
  const developers = people.filter((person) => person.kind === "developer");
  const servers = buildServers(random, admins);
  const site = (domain: string, owner?: string): Outsider =>
    internet.add({ leaning: "harmless", domain: `${domain}.example`, owner });
  const serviceAccounts = APPLICATIONS.map((application, index) =>
    machineAccount(
      "service",
      `svc_${application}`,
      `Service account of ${application}`,
      random.pick(admins),
      index < 3 ? "high" : "medium",
      "Runs a Windows service and has a service principal name. Never logs on at a desk.",
    ),
  );
  const cloudAccounts = WORKLOADS.map((workload, index) =>
    machineAccount(
      "cloud",
      `app-${workload}`,
      `IAM user of ${workload}`,
      random.pick(developers),
      index === 0 ? "critical" : index < 3 ? "high" : "medium",
      "Calls AWS with an access key from the company's Linux servers.",
    ),
  );
  const clusterAccounts = WORKLOADS.map((workload) =>
    machineAccount(
      "cluster",
      `sa-${workload}`,
      `Kubernetes service account of ${workload}`,
      random.pick(developers),
      "medium",
      `Deploys and runs the ${workload} namespace, from runners and nodes.`,
    ),
  );
  const backupAccount = machineAccount(
    "infrastructure",
    "svc_backup",
    "Backup service account",
    random.pick(admins),
    "critical",
    `Reads every Windows server from ${servers.backupServer.name}.`,
  );
  return {
    ...servers,
    day,
    people,
    admins,
    developers,
    serviceAccounts,
    cloudAccounts,
    clusterAccounts,
    backupAccount,
    internet,
    random: random.fork("lasting"),
    domain: `${name}.example`,
    realm: name.toUpperCase(),
    domainSid: `S-1-5-21-${random.int(1e9, 4e9)}-${random.int(1e9, 4e9)}-${random.int(1e9, 4e9)}`,
    awsAccount: characters(random, "123456789", 12),
    tenantId: uuid(random),
    staff: people.filter((person) => person.kind === "staff"),
    buckets: DATASETS.map((dataset) => `${name}-${dataset}`),
    namespaces: WORKLOADS,
    hosts: [...Object.values(servers).flat(), ...people.map((person) => person.workstation)],
    accounts: [...people, ...serviceAccounts, ...cloudAccounts, ...clusterAccounts, backupAccount],
    office: internet.add({
      leaning: "harmless",
      domain: `office.${name}.example`,
      owner: "This company: the address of all traffic from inside",
      country: "GB",
    }),
    sites: [
      ...SITES.map((kind) => site(`www.${kind}`)),
      ...Array.from({ length: 12 }, () => internet.add({ leaning: "harmless" })),
    ],
    crawlers: Array.from({ length: 5 }, () => internet.add({ leaning: "hostile" })),
    updateSite: site("updates.os-vendor", "Operating system vendor"),
    packageSite: site("registry.packages", "Public package registry"),
    awsApi: site("api.aws", "Cloud provider"),
    entraApi: site("login.entra", "Identity provider"),
  };
}
