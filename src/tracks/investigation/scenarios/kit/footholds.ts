import * as act from "../../world/activities/index.js";
import { hex } from "../../world/identifiers.js";
import {
  type Host,
  type Outsider,
  type Person,
  type Process,
  WWW_DATA,
} from "../../world/model.js";
import type { Scene } from "./scene.js";

// Footholds that many scenarios share. Each tells the root cause within 20 minutes of `at`, and
// says what is compromised.

export interface Foothold {
  /** The intruder's process. */
  shell: Process;
  intruder: Outsider;
}

const LURES = [
  ["Invoice attached", "Invoice"],
  ["Updated price list", "Quote"],
  ["Payment overdue", "Statement"],
] as const;
const UTILITIES = ["pdf-merge", "screen-recorder", "font-pack", "meeting-plugin"];

function hiddenPowerShell(scene: Scene, parent: Process): Process {
  const script = `C:\\Users\\${parent.user.name}\\AppData\\Local\\Temp\\${hex(scene.random, 6)}.ps1`;
  return act.run(scene, parent, `powershell.exe -NoProfile -WindowStyle Hidden -File ${script}`);
}

function callIntruder(scene: Scene, at: number, shell: Process): Foothold {
  const intruder = scene.cast.outsider({ leaning: "hostile" });
  scene.fact(at, `The process on ${shell.host.name} called ${intruder.domain}.`, "T1071.001");
  act.connect(scene, shell, intruder);
  scene.compromised(shell.host, shell.user, intruder);
  return { shell, intruder };
}

export function byPhishing(
  scene: Scene,
  at: number,
  victim: Person = scene.cast.one(scene.company.staff),
): Foothold {
  const [subject, name] = scene.random.pick(LURES);
  const attachment = `${name}_${scene.random.int(1000, 9999)}.${scene.random.pick(["xlsm", "docm"])}`;
  const from = scene.cast.outsider({ leaning: "hostile" });
  scene.root(at, `${victim.name} was mailed ${attachment} from ${from.domain}.`, "T1566.001");
  act.deliverMail(scene, { from, to: victim, subject, sender: "accounts", attachment });
  scene.compromised(from);
  scene.root(
    at + 12,
    `Its macro started PowerShell on ${victim.workstation.name}.`,
    "T1204.002",
    "T1059.001",
  );
  const office = act.openAttachment(scene, victim, attachment);
  scene.wait(scene.random.int(5, 25));
  return callIntruder(scene, at + 13, hiddenPowerShell(scene, office));
}

export function byDownload(
  scene: Scene,
  at: number,
  victim: Person = scene.cast.one(scene.company.staff),
): Foothold {
  const file = `${scene.random.pick(UTILITIES)}-setup.exe`;
  const path = `C:\\Users\\${victim.name}\\Downloads\\${file}`;
  const site = scene.cast.outsider({ leaning: "hostile" });
  const browser = act.desktop(scene, victim, "msedge.exe");
  scene.root(at, `${victim.name} downloaded ${file} from ${site.domain}.`);
  act.http(scene, victim.workstation, site, {
    uri: `/get/${file}`,
    received: scene.random.int(8e5, 6e6),
  });
  act.writeFile(scene, browser, path);
  scene.compromised(site);
  scene.root(
    at + 4,
    `The installer started PowerShell on ${victim.workstation.name}.`,
    "T1204.002",
    "T1059.001",
  );
  return callIntruder(scene, at + 5, hiddenPowerShell(scene, act.run(scene, browser, path)));
}

export function byRemovableDrive(
  scene: Scene,
  at: number,
  victim: Person = scene.cast.one(scene.company.staff),
): Foothold {
  scene.root(at, `A drive was plugged into ${victim.workstation.name}.`, "T1091");
  act.plugInDrive(scene, victim.workstation);
  scene.root(
    at + 2,
    "A script on it, named like a document, started PowerShell.",
    "T1204.002",
    "T1059.001",
  );
  const script = act.run(
    scene,
    act.desktop(scene, victim),
    `wscript.exe E:\\Scans_${scene.random.int(1000, 9999)}.pdf.js`,
  );
  return callIntruder(scene, at + 3, hiddenPowerShell(scene, script));
}

function overVpn(scene: Scene, at: number, victim: Person, intruder: Outsider): Foothold {
  scene.root(at, `${intruder.ip} joined the VPN as ${victim.name}.`, "T1133", "T1078.002");
  const from = act.joinVpn(scene, victim, intruder);
  scene.fact(
    at + 4,
    `The intruder opened a desktop and a shell on ${victim.workstation.name}.`,
    "T1021.001",
    "T1059.001",
  );
  const session = act.logOn(scene, { user: victim, from, to: victim.workstation, via: "rdp" });
  scene.wait(scene.random.int(15, 50));
  scene.compromised(victim, victim.workstation, intruder);
  return { shell: act.run(scene, session, "powershell.exe"), intruder };
}

export function byGuessing(
  scene: Scene,
  at: number,
  victim: Person = scene.cast.one(scene.company.staff),
): Foothold {
  const intruder = scene.cast.outsider({ leaning: "hostile" });
  scene.root(at, `${intruder.ip} guessed at the VPN password of ${victim.name}.`, "T1110.001");
  scene.repeat(scene.burst(5, 14), 35, () => act.failVpn(scene, victim, intruder));
  return overVpn(scene, at + 9, victim, intruder);
}

export function byStolenPassword(
  scene: Scene,
  at: number,
  victim: Person = scene.cast.one(scene.company.staff),
): Foothold {
  scene.aside(at);
  // The owner is at the desk, so the sign-in from afar isn't theirs.
  act.unlock(scene, victim);
  return overVpn(scene, at + 6, victim, scene.cast.outsider({ leaning: "hostile" }));
}

export function byWebExploit(
  scene: Scene,
  at: number,
  server: Host = scene.cast.one(scene.company.webServers),
): Foothold {
  const intruder = scene.cast.outsider({ leaning: "hostile" });
  const uri = scene.random.pick([
    "/plugins/import/preview.php",
    "/api/v1/report/render",
    "/tools/convert.php",
  ]);
  scene.root(at, `${intruder.ip} abused ${uri} on ${server.name}.`, "T1190");
  const flow = act.http(scene, intruder, server, {
    method: "POST",
    uri,
    status: 500,
    sent: scene.random.int(900, 4000),
  });
  act.raiseIdsAlert(scene, flow, {
    signature: "WEB Shell metacharacters in a request body",
    category: "Web Application Attack",
  });
  scene.root(at + 0.1, `The web application on ${server.name} started a shell.`, "T1059.004");
  const shell = act.run(scene, act.running(scene, server, "php-fpm", WWW_DATA), "sh");
  scene.fact(at + 1, `The shell called back to ${intruder.ip}.`, "T1071.001");
  act.connect(scene, shell, intruder);
  scene.compromised(server, intruder);
  return { shell, intruder };
}

export function byTamperedPackage(
  scene: Scene,
  at: number,
  victim: Person = scene.cast.one(scene.company.developers),
): Foothold {
  const name = scene.random.pick(["date-fmt-lite", "color-log-utils", "tiny-env-loader"]);
  scene.root(at, `${victim.name} installed a new release of the package ${name}.`, "T1195.001");
  const npm = act.run(
    scene,
    act.desktop(scene, victim, "powershell.exe"),
    `node.exe npm-cli.js update ${name}`,
  );
  scene.incidentally(() => act.connect(scene, victim.workstation, scene.company.packageSite));
  scene.root(
    at + 1,
    `Its install script started PowerShell on ${victim.workstation.name}.`,
    "T1059.001",
  );
  const hook = act.run(scene, npm, `node.exe node_modules\\${name}\\postinstall.js`);
  return callIntruder(scene, at + 2, hiddenPowerShell(scene, hook));
}
