import * as act from "../world/activities/index.js";
import { type Account, type Origin, type Person, type Process, placeOf } from "../world/model.js";
import { byTamperedPackage, byWebExploit } from "./kit/footholds.js";
import type { Scenario } from "./kit/scenario.js";
import type { Scene } from "./kit/scene.js";
import { byVpnAlone, serverOf } from "./kit/windows-steps.js";

interface Stage {
  user: Person;
}

const KERBEROS_POLICY =
  "HKLM\\SOFTWARE\\Microsoft\\Windows\\CurrentVersion\\Policies\\System\\Kerberos\\Parameters";

function searchDirectory(scene: Scene, from: Origin): void {
  const place = placeOf(from);
  const name = place.type === "host" ? place.name : place.ip;
  scene.fact(-3, `${name} searched the directory for service accounts.`, "T1087.002");
  act.connect(scene, from, scene.company.domainController, {
    port: 389,
    received: scene.random.int(2e5, 9e5),
  });
}

/**
 * All that the domain controller sees. Returns the accounts whose tickets were asked for, `first`
 * among them.
 */
function requestTickets(scene: Scene, { user }: Stage, from: Origin, first?: Account): Account[] {
  const { domainController, serviceAccounts } = scene.company;
  const others = scene.random.shuffled(serviceAccounts).filter((account) => account !== first);
  const services = scene.random.shuffled(
    [...(first ? [first] : []), ...others].slice(0, scene.burst(5, 8)),
  );
  scene.alerted(0, "T1558.003");
  for (const { name } of services) act.requestTicket(scene, user, from, name, "rc4");
  act.raiseHostAlert(scene, domainController, {
    level: 10,
    description: "One account requested many RC4 service tickets.",
    user: user.name,
    src: placeOf(from).ip,
  });
  return services;
}

/** Returns the account whose password will give way. */
function roast(scene: Scene, stage: Stage, from: Origin): Account {
  const weak = scene.cast.one(scene.company.serviceAccounts);
  searchDirectory(scene, from);
  requestTickets(scene, stage, from, weak);
  return weak;
}

/** Cracking leaves no log. What shows it is the account's logon from where the tickets went. */
function useCracked(scene: Scene, user: Account, from: Origin): Process {
  const to = scene.cast.one([serverOf(scene, user)]);
  scene.fact(
    scene.random.int(45, 70),
    `${user.name} logged on to ${to.name} from the same place.`,
    "T1078.002",
    "T1021.006",
  );
  const session = act.logOn(scene, { user, from, to, via: "winrm" });
  scene.compromised(user, to);
  return session;
}

function exportData(scene: Scene, session: Process): string {
  const archive = `${scene.random.pick(["export", "data", "records"])}_${scene.random.int(100, 999)}.7z`;
  scene.fact(
    75,
    `The application's data on ${session.host.name} was packed into ${archive}.`,
    "T1005",
    "T1560.001",
  );
  act.run(scene, session, `7z.exe a C:\\Windows\\Temp\\${archive} D:\\Data`);
  return archive;
}

function insider(scene: Scene, stage: Stage): void {
  const { user } = stage;
  scene.root(-14, `${user.name} unlocked their own workstation and opened PowerShell by hand.`);
  const explorer = act.unlock(scene, user);
  scene.wait(scene.random.int(30, 150));
  const shell = act.run(scene, explorer, "powershell.exe");
  scene.root(-6, `${user.name} looked for service accounts with old passwords.`, "T1059.001");
  act.runScriptBlock(
    scene,
    shell,
    "Get-ADUser -Filter 'ServicePrincipalName -like \"*\"' -Properties PasswordLastSet",
  );
  const session = useCracked(scene, roast(scene, stage, shell), shell);
  const archive = exportData(scene, session);
  scene.fact(
    84,
    `${archive} was copied to a drive plugged into ${user.workstation.name}.`,
    "T1052.001",
  );
  act.plugInDrive(scene, user.workstation);
  scene.wait(scene.random.int(20, 60));
  act.readFile(scene, session, `C:\\Windows\\Temp\\${archive}`);
  act.writeFile(scene, shell, `E:\\${archive}`);
  scene.compromised(user, user.workstation);
}

/**
 * Tickets that are used at once, each on its own server, were asked for by a client and not by a
 * cracker.
 */
function wrongCipher(scene: Scene, stage: Stage): void {
  const { user } = stage;
  const admin = scene.cast.one(scene.company.admins);
  const setCiphers = (mask: string): void => {
    const logon = {
      user: admin,
      from: admin.workstation,
      to: user.workstation,
      via: "winrm",
    } as const;
    const session = scene.incidentally(() => act.logOn(scene, logon));
    act.setRegistry(
      scene,
      session,
      `${KERBEROS_POLICY}\\SupportedEncryptionTypes`,
      `DWORD (${mask})`,
    );
  };
  scene.root(
    -scene.random.int(30, 110),
    `${admin.name} left ${user.workstation.name} with RC4 as its only cipher.`,
  );
  setCiphers("0x00000004");
  scene.fact(-0.3, `${user.name} opened a tool that calls each of the company's applications.`);
  const tool = scene.random.pick(["service-dashboard", "integration-checks", "api-explorer"]);
  act.run(scene, act.desktop(scene, user), `node.exe C:\\Source\\${tool}\\index.js`);
  const services = requestTickets(scene, stage, user.workstation);
  scene.fact(0.15, "Each ticket was used at once, on its own application's server.");
  for (const service of services) act.connect(scene, user.workstation, serverOf(scene, service));
  scene.fact(scene.random.int(30, 70), `${admin.name} turned AES back on.`);
  setCiphers("0x00000018");
}

function audit(scene: Scene, stage: Stage): void {
  const auditor = scene.cast.one(scene.company.admins);
  const host = scene.cast.one(scene.company.linuxServers);
  scene.onTicket(auditor, host);
  scene.root(-16, `${auditor.name} logged on to ${host.name} for the ticketed audit.`);
  const shell = act.logOn(scene, {
    user: auditor,
    from: auditor.workstation,
    to: host,
    via: "ssh",
  });
  scene.root(-4, `${auditor.name} started the audit under the account of ${stage.user.name}.`);
  const tool = act.run(
    scene,
    shell,
    `python3 /opt/review/spn_report.py --account ${stage.user.name}`,
  );
  const weak = roast(scene, stage, tool);
  scene.fact(scene.random.int(45, 70), `${auditor.name} reset the weak password of ${weak.name}.`);
  act.changeAccount(scene, auditor, weak.name, "password_reset");
}

export const kerberoasting: Scenario<Stage> = {
  name: "kerberoasting",
  incidentType: "credential_access",
  stage: (cast) => ({ user: cast.one(cast.company.developers) }),
  alert: ({ user }) => ({
    title: "Possible Kerberoasting",
    description: `${user.name} requested RC4-encrypted tickets for five or more service accounts within a few seconds.`,
    severity: "high",
    user,
  }),
  attacks: [
    { category: "malicious_insider", play: insider },
    {
      category: "supply_chain",
      play(scene, stage) {
        const { shell, intruder } = byTamperedPackage(
          scene,
          -scene.random.int(30, 120),
          stage.user,
        );
        const weak = roast(scene, stage, shell);
        scene.fact(2, `The tickets were sent to ${intruder.domain}.`, "T1041");
        act.connect(scene, shell, intruder, {
          sent: scene.random.int(2e4, 4e4),
          received: scene.random.int(300, 900),
        });
        exportData(scene, useCracked(scene, weak, shell));
      },
    },
    {
      category: "password_guessing",
      play(scene, stage) {
        const { tunnel } = byVpnAlone(scene, -scene.random.int(25, 180), stage.user, "guessed");
        const session = useCracked(scene, roast(scene, stage, tunnel), tunnel);
        const account = scene.random.pick(["support", "maint", "appadmin"]);
        scene.fact(
          75,
          `The intruder made the local account ${account} on ${session.host.name}.`,
          "T1136.001",
        );
        act.run(scene, session, `net.exe user ${account} ******** /add`);
      },
    },
    {
      category: "exploited_service",
      play(scene, stage) {
        const { shell } = byWebExploit(scene, -scene.random.int(45, 240));
        scene.fact(
          -20,
          `The intruder found a keytab of ${stage.user.name} on ${shell.host.name}.`,
          "T1552.001",
        );
        act.readFile(scene, shell, `/opt/deploy/keytabs/${stage.user.name}/client.keytab`);
        exportData(scene, useCracked(scene, roast(scene, stage, shell), shell));
        scene.compromised(stage.user);
      },
    },
  ],
  innocents: [
    { category: "misconfiguration", play: wrongCipher },
    {
      category: "security_test",
      ticket:
        "Audit the strength of service accounts' passwords, with an ordinary account lent for the purpose.",
      play: audit,
    },
  ],
};
