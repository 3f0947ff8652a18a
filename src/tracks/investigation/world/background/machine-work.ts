import * as act from "../activities/index.js";
import { hex } from "../identifiers.js";
import { type Host, ROOT, SYSTEM } from "../model.js";
import type { Recorder } from "../recorder.js";
import { ALL_DAY, type Routine } from "./routine.js";

const PAGES = [
  "/",
  "/login",
  "/index.php?page=contact",
  "/api/v1/status",
  "/static/app.js",
  "/search?q=delivery",
];
const PROBES = ["/.env", "/wp-login.php", "/.git/config", "/phpmyadmin/", "/admin/upload.php"];

function anyWindowsHost({ random, company }: Recorder): Host {
  return random.chance(0.5)
    ? random.pick(company.windowsServers)
    : random.pick(company.people).workstation;
}

function always(weight: number, play: Routine["play"]): Routine {
  return { weight, hours: ALL_DAY, play };
}

/** One event, which tops a log up to its exact size. */
export const NAME_LOOKUP = always(3, (log) => {
  const site = log.random.pick(log.company.sites);
  if (log.random.chance(0.2)) act.lookup(log, anyWindowsHost(log), `wpad.${log.company.domain}`);
  else act.lookup(log, anyWindowsHost(log), site.domain, { answer: site.ip });
});

export const MACHINE_WORK: Routine[] = [
  NAME_LOOKUP,
  always(2, (log) => {
    const updater = act.running(log, anyWindowsHost(log), "svchost.exe -k netsvcs -p -s wuauserv");
    act.connect(log, updater, log.company.updateSite, { received: log.random.int(1e5, 9e7) });
    act.setRegistry(
      log,
      updater,
      "HKLM\\SOFTWARE\\Microsoft\\Windows\\CurrentVersion\\WindowsUpdate\\LastCheck",
      "DWORD (0x00000001)",
    );
  }),
  always(2, (log) =>
    act.openProcess(
      log,
      act.running(log, anyWindowsHost(log), "MsMpEng.exe"),
      "lsass.exe",
      "0x1000",
    ),
  ),
  always(2, (log) =>
    act.runScheduled(
      log,
      anyWindowsHost(log),
      SYSTEM,
      "powershell.exe -NoProfile -ExecutionPolicy Bypass -File C:\\ProgramData\\IT\\Inventory.ps1",
    ),
  ),
  always(2, (log) => {
    const job = log.random.pick([
      "logrotate /etc/logrotate.conf",
      "certbot renew -q",
      "find /tmp -mtime +7 -delete",
    ]);
    act.runScheduled(
      log,
      log.random.pick([...log.company.linuxServers, ...log.company.webServers]),
      ROOT,
      job,
    );
  }),
  {
    weight: 1,
    hours: [0, 4],
    play(log) {
      const { backupAccount, backupServer, windowsServers } = log.company;
      const session = act.logOn(log, {
        user: backupAccount,
        from: backupServer,
        to: log.random.pick(windowsServers),
        via: "wmi",
      });
      const agent = act.run(log, session, "wbadmin.exe start backup -quiet");
      act.connect(log, agent, backupServer, { port: 445, sent: log.random.int(2e8, 9e9) });
    },
  },
  always(4, (log) => {
    const visitor = log.random.pick(log.company.sites);
    act.http(log, visitor, log.random.pick(log.company.webServers), {
      uri: log.random.pick(PAGES),
    });
  }),
  always(2, (log) => {
    const { random, company } = log;
    const from = random.chance(0.5) ? company.scanner : random.pick(company.crawlers);
    const [to, uri] = [random.pick(company.webServers), random.pick(PROBES)];
    const flow = act.http(log, from, to, {
      uri,
      status: 404,
      agent: "Mozilla/5.0 (compatible; scanner)",
      received: 153,
    });
    act.raiseIdsAlert(log, flow, {
      signature: "SCAN Request for a sensitive web path",
      category: "Web Application Attack",
    });
    act.raiseHostAlert(log, to, {
      id: 31101,
      level: 5,
      description: "Web server 400 error code.",
      groups: ["web", "accesslog"],
      src: from.ip,
      data: { url: uri },
    });
  }),
  always(1, (log) => {
    const flow = act.connect(log, log.company.scanner, anyWindowsHost(log), {
      port: log.random.pick([21, 23, 5900]),
      refused: true,
    });
    act.raiseIdsAlert(log, flow, {
      signature: "SCAN Connection to a closed service port",
      category: "Attempted Information Leak",
      severity: 3,
    });
  }),
  always(1, (log) => {
    const host = log.random.pick([...log.company.linuxServers, ...log.company.nodes]);
    const data = { package: log.random.pick(["openssl", "curl", "tzdata", "libc6"]) };
    act.raiseHostAlert(log, host, {
      id: 2902,
      level: 7,
      description: "New dpkg (Debian Package) installed.",
      groups: ["syslog", "dpkg"],
      data,
    });
  }),
  always(2, (log) => {
    const { random, company } = log;
    const caller = {
      user: random.pick(company.cloudAccounts),
      from: random.pick(company.linuxServers),
      agent: "Boto3/1.35.76",
    };
    const bucketName = random.pick(company.buckets);
    for (let left = random.int(1, 4); left > 0; left--) {
      const key = `daily/part-${random.int(1000, 9999)}.csv.gz`;
      if (random.chance(0.7)) act.getObject(log, caller, bucketName, key);
      else act.aws(log, caller, "s3:PutObject", { bucketName, key });
    }
  }),
  always(3, (log) => {
    const { random, company } = log;
    const user = random.pick(company.clusterAccounts);
    const namespace = user.name.slice("sa-".length);
    const node = random.pick(company.nodes);
    if (random.chance(0.6)) {
      act.kube(
        log,
        { user, from: node, agent: "client-go/v0.31.2" },
        {
          verb: "get",
          resource: random.pick(["configmaps", "secrets"]),
          namespace,
          name: `${namespace}-config`,
        },
      );
      return;
    }
    const image = `${company.gitServer.name}.${company.domain}/${namespace}:1.${random.int(2, 40)}`;
    act.createPod(
      log,
      { user, from: random.pick(company.linuxServers), agent: "Helm/3.16.3" },
      { namespace, name: `${namespace}-${hex(random, 5)}`, node, image },
    );
  }),
];
