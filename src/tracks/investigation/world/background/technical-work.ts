import * as act from "../activities/index.js";
import { hex } from "../identifiers.js";
import type { Routine } from "./routine.js";

const WINDOWS_CHORES = [
  "ipconfig.exe /all",
  "whoami.exe /groups",
  "tasklist.exe /svc",
  "sc.exe query spooler",
  "gpupdate.exe /force",
  "vssadmin.exe list shadows",
  "net.exe localgroup Administrators",
  "powershell.exe -NoProfile Get-HotFix",
];
const LINUX_CHORES = [
  "systemctl status",
  "journalctl -n 200",
  "apt-get update",
  "df -h",
  "ss -tlnp",
  "tail /var/log/syslog",
];

export const SERVER_CHORES: Routine[] = [
  {
    weight: 3,
    play(log) {
      const { random, company } = log;
      const user = random.pick(company.admins);
      const via = random.pick(["winrm", "winrm", "rdp"] as const);
      const from = act.desktop(log, user, via === "rdp" ? "mstsc.exe" : "powershell.exe");
      const session = act.logOn(log, { user, from, to: random.pick(company.windowsServers), via });
      for (const chore of random.shuffled(WINDOWS_CHORES).slice(0, random.int(1, 2))) {
        log.wait(random.int(5, 120));
        act.run(log, session, chore);
      }
    },
  },
  {
    weight: 2,
    play(log) {
      const { random, company } = log;
      const user = random.pick([...company.admins, ...company.developers]);
      const logon = {
        user,
        from: user.workstation,
        to: random.pick([...company.linuxServers, ...company.webServers]),
        via: "ssh",
      } as const;
      if (random.chance(0.2)) act.failLogOn(log, logon);
      log.wait(random.int(3, 12));
      const shell = act.logOn(log, logon);
      log.wait(random.int(5, 60));
      (user.kind === "admin" ? act.sudo : act.run)(log, shell, random.pick(LINUX_CHORES));
    },
  },
];

export const TECHNICAL_WORK: Routine[] = [
  ...SERVER_CHORES,
  {
    weight: 1,
    play(log) {
      const admin = log.random.pick(log.company.admins);
      const { name } = log.random.pick(log.company.staff);
      act.runScriptBlock(
        log,
        act.desktop(log, admin, "powershell.exe"),
        `Get-ADUser ${name} | Add-ADPrincipalGroupMembership -MemberOf Printing`,
      );
      act.addToGroup(log, admin, name, "Printing");
    },
  },
  {
    weight: 2,
    play(log) {
      const shell = act.desktop(log, log.random.pick(log.company.developers), "powershell.exe");
      if (log.random.chance(0.5))
        act.connect(log, act.run(log, shell, "git.exe pull"), log.company.gitServer);
      else
        act.connect(
          log,
          act.run(log, shell, "node.exe npm-cli.js install"),
          log.company.packageSite,
        );
    },
  },
  {
    weight: 2,
    play(log) {
      const user = log.random.pick([...log.company.admins, ...log.company.developers]);
      const action = log.random.pick([
        "sts:GetCallerIdentity",
        "s3:ListBuckets",
        "ec2:DescribeInstances",
        "iam:ListUsers",
        "iam:ListAccessKeys",
      ]);
      const error = action.startsWith("iam") && user.kind !== "admin" ? "AccessDenied" : undefined;
      act.aws(log, { user, from: user.workstation }, action, undefined, { error });
    },
  },
  {
    weight: 3,
    play(log) {
      const { random, company } = log;
      const user = random.pick(company.developers);
      const caller = { user, from: user.workstation };
      const namespace = random.pick(company.namespaces);
      act.kube(log, caller, { verb: "list", resource: "pods", namespace });
      log.wait(random.int(5, 60));
      const pod = {
        namespace,
        name: `${namespace}-${hex(random, 5)}`,
        node: random.pick(company.nodes),
        image: `${namespace}:stable`,
      };
      if (random.chance(0.3)) act.execInPod(log, caller, pod, "sh");
      else act.kube(log, caller, { verb: "get", resource: "pods/log", namespace, name: pod.name });
    },
  },
];
