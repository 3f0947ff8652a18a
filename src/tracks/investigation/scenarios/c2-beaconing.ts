import type { Flow } from "../sources/network.js";
import * as act from "../world/activities/index.js";
import type { Outsider, Person, Process } from "../world/model.js";
import { SECOND } from "../world/time.js";
import { byDownload, byPhishing } from "./kit/footholds.js";
import type { Scenario } from "./kit/scenario.js";
import type { Scene } from "./kit/scene.js";
import { dealProduct, type Product, stealBrowserPasswords } from "./kit/windows-steps.js";

interface Stage {
  owner: Person;
  product: Product;
  site: Outsider;
}

function libraryOf({ folder, name }: Product): string {
  return `${folder}\\${name.toLowerCase()}core.dll`;
}

/** All that the alert leads to at first, which is the same whoever put the program there. */
function beacon(
  scene: Scene,
  { owner, product, site }: Stage,
  parent: Process,
  signer?: string,
): Process {
  scene.fact(-14.2, `${product.program} started on ${owner.workstation.name}.`);
  const agent = act.run(scene, parent, product.program);
  if (signer) act.loadLibrary(scene, agent, libraryOf(product), signer);

  scene.alerted(-14, "T1071.001");
  const calls = scene.burst(5, 15);
  const [start, period] = [scene.now, (scene.zero - scene.now) / (calls - 1)];
  function call(index: number): Flow {
    scene.now = Math.round(start + index * period) + scene.random.int(0, 2 * SECOND);
    return act.connect(scene, agent, site, {
      sent: scene.random.int(610, 640),
      received: scene.random.int(280, 300),
    });
  }
  for (let index = 0; index < calls - 1; index++) call(index);
  act.raiseIdsAlert(scene, call(calls - 1), {
    signature: "POLICY Small TLS sessions to one host at a steady interval",
    category: "Potentially Bad Traffic",
  });

  // Being noticed doesn't stop it.
  scene.aside(1);
  for (let index = 0; index < scene.burst(1, 8); index++) call(calls + index);
  return agent;
}

/** The product's own updater replaces its library. Returns the updater. */
function update(
  scene: Scene,
  { owner, product }: Stage,
  vendor: Outsider,
  ...techniques: string[]
): Process {
  const updater = act.desktop(scene, owner, `${product.folder}\\update.exe`);
  scene.root(-15.5, `${product.name} fetched a new library from ${vendor.domain}.`, ...techniques);
  act.connect(scene, updater, vendor, { received: scene.random.int(2e6, 2e7) });
  act.writeFile(scene, updater, libraryOf(product));
  return updater;
}

/**
 * Copies the program to the workstation from an administrator's shell. Returns the session that
 * will start it.
 */
function push(scene: Scene, { owner, product }: Stage, shell: Process): Process {
  const [user, to] = [shell.user, owner.workstation];
  scene.fact(
    -15,
    `${user.name} copied the program from ${shell.host.name} to ${to.name}.`,
    "T1021.006",
    "T1570",
  );
  const session = act.logOn(scene, { user, from: shell, to, via: "winrm" });
  act.writeFile(scene, session, product.program);
  return session;
}

function listAdministrators(scene: Scene, agent: Process): void {
  scene.fact(4, "The program listed the domain's administrators.", "T1069.002");
  act.run(
    scene,
    agent,
    `${scene.random.pick(["net.exe", "net1.exe"])} group "Domain Admins" /domain`,
  );
}

function takeInventory(scene: Scene, agent: Process): void {
  scene.fact(4, "The program took an inventory of the machine, and nothing more.");
  act.run(
    scene,
    agent,
    scene.random.pick(["systeminfo.exe /fo csv", "wmic.exe qfe list brief", "ipconfig.exe /all"]),
  );
}

function tamperedUpdate(scene: Scene, stage: Stage): void {
  const { owner, product, site } = stage;
  const vendor = scene.cast.outsider({ leaning: "harmless" });
  const agent = beacon(
    scene,
    stage,
    update(scene, stage, vendor, "T1195.002"),
    `${product.name} Software`,
  );
  listAdministrators(scene, agent);
  stealBrowserPasswords(scene, 11, agent, site);
  scene.compromised(owner, owner.workstation, site, vendor);
}

function newHeartbeat(scene: Scene, stage: Stage): void {
  const { product, site } = stage;
  const colleague = scene.cast.one(scene.company.staff).workstation;
  scene.note(
    colleague,
    `Has run ${product.name}, licensed desktop software that updates itself, since last year.`,
  );
  scene.aside(-115);
  act.connect(scene, act.running(scene, colleague, `${product.folder}\\update.exe`), site);
  const updater = update(scene, stage, site);
  scene.root(-15, "The update turned on a heartbeat to the site that it came from.");
  act.setRegistry(
    scene,
    updater,
    `HKCU\\Software\\${product.name}\\Telemetry\\HeartbeatUrl`,
    `https://${site.domain}/`,
  );
  const agent = beacon(scene, stage, updater, `${product.name} Software`);
  takeInventory(scene, agent);
}

function spreadFromAdministrator(scene: Scene, stage: Stage): void {
  const admin = scene.cast.one(scene.company.admins);
  const server = scene.cast.one(scene.company.windowsServers);
  const { shell } = byPhishing(scene, -scene.random.int(60, 120), admin);
  const agent = beacon(scene, stage, push(scene, stage, shell));
  listAdministrators(scene, agent);
  scene.fact(
    20,
    `The intruder went on to ${server.name} and started the same program.`,
    "T1021.006",
  );
  const session = act.logOn(scene, { user: admin, from: shell, to: server, via: "winrm" });
  act.writeFile(scene, session, stage.product.program);
  act.run(scene, session, stage.product.program);
  scene.compromised(stage.owner.workstation, server, stage.site);
}

export const c2Beaconing: Scenario<Stage> = {
  name: "c2_beaconing",
  incidentType: "command_and_control",
  stage: (cast) => ({
    owner: cast.one(cast.company.staff),
    product: dealProduct(cast),
    site: cast.outsider(),
  }),
  alert: ({ owner, site }) => ({
    title: "Beaconing to a rarely seen domain",
    description: `${owner.workstation.name} keeps opening small TLS sessions to ${site.domain} (${site.ip}) at a steady interval.`,
    severity: "medium",
    host: owner.workstation,
  }),
  attacks: [
    { category: "supply_chain", play: tamperedUpdate },
    { category: "phishing", play: spreadFromAdministrator },
    {
      category: "malicious_download",
      play(scene, stage) {
        const { owner, product, site } = stage;
        const { shell } = byDownload(scene, -scene.random.int(50, 120), owner);
        scene.fact(
          -15,
          "PowerShell saved the program and set it to start at logon.",
          "T1105",
          "T1547.001",
        );
        act.writeFile(scene, shell, product.program);
        const key = `HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Run\\${product.name}`;
        act.setRegistry(scene, shell, key, product.program);
        stealBrowserPasswords(scene, 8, beacon(scene, stage, shell), site);
        scene.compromised(site);
      },
    },
  ],
  innocents: [
    { category: "software_behaviour", play: newHeartbeat },
    {
      category: "approved_change",
      ticket: "Pilot a device management agent, which polls its vendor's cloud service.",
      play(scene, stage) {
        const admin = scene.cast.one(scene.company.admins);
        scene.onTicket(admin);
        scene.root(-45, `${admin.name} began the ticketed pilot at their own workstation.`);
        const explorer = act.unlock(scene, admin);
        scene.wait(scene.random.int(40, 200));
        const shell = act.run(scene, explorer, "powershell.exe");
        scene.root(-30, `${admin.name} fetched the agent from ${stage.site.domain}.`);
        act.connect(scene, shell, stage.site, { received: scene.random.int(4e6, 3e7) });
        takeInventory(scene, beacon(scene, stage, push(scene, stage, shell)));
      },
    },
  ],
};
