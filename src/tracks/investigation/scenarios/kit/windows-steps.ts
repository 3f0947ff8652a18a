import * as act from "../../world/activities/index.js";
import type { Account, Host, Outsider, Person, Process, Tunnel } from "../../world/model.js";
import type { Cast } from "./cast.js";
import type { Foothold } from "./footholds.js";
import type { Scene } from "./scene.js";

// Steps that several Windows scenarios share.

/**
 * A made-up piece of software. An intruder's tool and a vendor's agent draw their names from the
 * same list.
 */
export interface Product {
  name: string;
  folder: string;
  program: string;
}

const BRANDS =
  "Arvena Belmora Corlix Dovetra Elvaro Fenwyx Galdren Hexley Ivaro Jorvex Kestra Lumira".split(
    " ",
  );

export function dealProduct(cast: Cast): Product {
  const name = cast.one(BRANDS);
  const folder = `C:\\ProgramData\\${name}`;
  return {
    name,
    folder,
    program: `${folder}\\${name.toLowerCase()}${cast.random.pick(["agent", "svc", "host", "mon"])}.exe`,
  };
}

export interface VpnIntruder {
  tunnel: Tunnel;
  intruder: Outsider;
}

/**
 * An outsider joins the VPN within 10 minutes of `at` and works from their own machine, so no
 * workstation shows them.
 */
export function byVpnAlone(
  scene: Scene,
  at: number,
  victim: Person,
  password: "guessed" | "stolen",
): VpnIntruder {
  const intruder = scene.cast.outsider({ leaning: "hostile" });
  if (password === "guessed") {
    scene.root(at, `${intruder.ip} guessed at the VPN password of ${victim.name}.`, "T1110.001");
    scene.repeat(scene.burst(5, 14), 35, () => act.failVpn(scene, victim, intruder));
  } else {
    scene.aside(at);
    // The owner is at the desk, so the sign-in from afar isn't theirs.
    act.unlock(scene, victim);
  }
  scene.root(at + 9, `${intruder.ip} joined the VPN as ${victim.name}.`, "T1133", "T1078.002");
  scene.compromised(victim, intruder);
  return { tunnel: act.joinVpn(scene, victim, intruder), intruder };
}

const SERVER_CODES: Record<string, string> = {
  svc_docs: "doc",
  svc_reports: "rpt",
  svc_print: "prn",
  svc_intranet: "app",
  svc_payroll: "hr",
};

/** The server on which a service account's application runs. */
export function serverOf(scene: Scene, { name }: Account): Host {
  const prefix = `srv-${SERVER_CODES[name] ?? name.slice("svc_".length)}`;
  const server = scene.company.windowsServers.find((host) => host.name.startsWith(prefix));
  if (!server) throw new Error(`No server runs the application of ${name}.`);
  return server;
}

/**
 * From a web server to a Windows server, within 8 minutes of `at`, with a password kept for the web
 * application.
 */
export function crossFromWeb(scene: Scene, at: number, { shell }: Foothold, to: Host): Process {
  const user = scene.cast.one(scene.company.serviceAccounts);
  const folder = scene.random.pick(["/var/www/app/config", "/opt/connector", "/etc/webapp"]);
  scene.fact(
    at,
    `The intruder read the password of ${user.name} on ${shell.host.name}.`,
    "T1552.001",
  );
  act.readFile(scene, shell, `${folder}/${user.name}.credentials.ini`);
  scene.fact(
    at + 7,
    `${user.name} logged on to ${to.name} from ${shell.host.name}.`,
    "T1021.006",
    "T1078.002",
  );
  scene.compromised(user, to);
  return act.logOn(scene, { user, from: shell, to, via: "winrm" });
}

/** Reads the passwords that the browser keeps, and sends them out. */
export function stealBrowserPasswords(
  scene: Scene,
  at: number,
  thief: Process,
  to: Outsider,
): void {
  const profile = `C:\\Users\\${thief.user.name}\\AppData\\Local\\Microsoft\\Edge\\User Data\\Default`;
  scene.fact(
    at,
    `It read the browser's saved passwords and sent them to ${to.domain}.`,
    "T1555.003",
    "T1041",
  );
  act.readFile(scene, thief, `${profile}\\Login Data`);
  scene.wait(scene.random.int(3, 20));
  act.connect(scene, thief, to, {
    sent: scene.random.int(9e4, 6e5),
    received: scene.random.int(300, 900),
  });
}
