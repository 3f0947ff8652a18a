import type { Random } from "../../../support/random.js";
import type { Criticality } from "../vocabulary.js";
import type { Account, Host, HostKind } from "./model.js";

type Plan = [code: string, role: string, Criticality];

const WINDOWS_SERVERS: Plan[] = [
  ["erp", "ERP application server", "critical"],
  ["sql", "Finance database server", "critical"],
  ["crm", "CRM application server", "high"],
  ["doc", "Document management server", "high"],
  ["hr", "HR application server", "high"],
  ["rpt", "Reporting server", "medium"],
  ["prn", "Print server", "medium"],
  ["lic", "Licence server", "medium"],
  ["app", "Line-of-business application server", "medium"],
  ["tst", "Test application server", "low"],
  ["arc", "Archive server", "medium"],
  ["wms", "Warehouse application server", "high"],
];
const WEB_SERVERS: Plan[] = [
  ["shop", "Public shop", "critical"],
  ["portal", "Customer portal", "high"],
  ["api", "Partner API", "high"],
  ["www", "Public website", "medium"],
  ["help", "Help desk site", "medium"],
  ["jobs", "Careers site", "medium"],
  ["blog", "Blog", "low"],
  ["status", "Status page", "low"],
];
const LINUX_SERVERS: Plan[] = [
  ["build", "Build runner", "medium"],
  ["deploy", "Deployment runner", "high"],
  ["etl", "Data pipeline server", "high"],
  ["batch", "Batch server", "medium"],
  ["wiki", "Internal wiki", "low"],
  ["metrics", "Metrics server", "medium"],
  ["stage", "Staging server", "low"],
  ["tools", "Shared tools server", "medium"],
];
const NODES: Plan[] = Array.from({ length: 8 }, (_, index) => [
  `node${"abcdefgh"[index]}`,
  "Kubernetes worker node",
  index === 0 ? "critical" : index < 3 ? "high" : "medium",
]);

export interface Servers {
  windowsServers: Host[];
  webServers: Host[];
  linuxServers: Host[];
  nodes: Host[];
  /** Also the DNS resolver. */
  domainController: Host;
  fileServer: Host;
  backupServer: Host;
  mailGateway: Host;
  vpnGateway: Host;
  scanner: Host;
  gitServer: Host;
  clusterApi: Host;
}

export function buildServers(random: Random, admins: readonly Account[]): Servers {
  let last = 5;
  function server(
    kind: HostKind,
    os: Host["os"],
    subnet: number,
    prefix: string,
    [code, role, criticality]: Plan,
    habits: string,
  ): Host {
    last += random.int(1, 5);
    const name = `${prefix}${code}0${random.int(1, 4)}`;
    return {
      type: "host",
      kind,
      os,
      name,
      ip: `10.10.${subnet}.${last}`,
      role,
      owner: random.pick(admins).name,
      criticality,
      habits,
    };
  }
  const shared = (os: Host["os"], plan: Plan, habits: string): Host =>
    server("infrastructure", os, 0, "", plan, habits);
  return {
    domainController: shared(
      "windows",
      ["dc", "Domain controller and DNS resolver", "critical"],
      "Issues Kerberos tickets and answers DNS for every host.",
    ),
    fileServer: shared(
      "windows",
      ["files", "File server", "high"],
      "Serves the departments' shares to every workstation.",
    ),
    backupServer: shared(
      "windows",
      ["backup", "Backup server", "critical"],
      "Copies the Windows servers as svc_backup, mostly at night.",
    ),
    mailGateway: shared(
      "linux",
      ["mail", "Mail gateway", "high"],
      "Receives all mail from outside.",
    ),
    vpnGateway: shared(
      "linux",
      ["vpn", "VPN gateway", "critical"],
      "Lends addresses in 10.30.0.0/16 to people who work from home.",
    ),
    scanner: shared(
      "linux",
      ["scan", "Vulnerability scanner", "medium"],
      "Probes every server daily, which sets off IDS alerts.",
    ),
    gitServer: shared(
      "linux",
      ["git", "Git server and image registry", "high"],
      "Serves code and images to engineers, runners and nodes.",
    ),
    clusterApi: shared(
      "linux",
      ["kube-api", "Kubernetes control plane", "critical"],
      "Called by engineers, runners and workloads.",
    ),
    windowsServers: WINDOWS_SERVERS.map((plan) =>
      server(
        "windows_server",
        "windows",
        1,
        "srv-",
        plan,
        "Administrators manage it by WinRM and remote desktop. Backed up nightly.",
      ),
    ),
    webServers: WEB_SERVERS.map((plan) =>
      server(
        "web_server",
        "linux",
        2,
        "web-",
        plan,
        "Serves the internet through nginx and PHP as www-data. Managed by SSH.",
      ),
    ),
    linuxServers: LINUX_SERVERS.map((plan) =>
      server(
        "linux_server",
        "linux",
        3,
        "lnx-",
        plan,
        "Runs scheduled jobs. Engineers and administrators reach it by SSH.",
      ),
    ),
    nodes: NODES.map((plan) =>
      server("node", "linux", 4, "k8s-", plan, "Runs the pods of any namespace."),
    ),
  };
}
