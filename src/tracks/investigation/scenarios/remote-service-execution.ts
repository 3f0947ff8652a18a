import * as act from "../world/activities/index.js";
import { type Host, type Outsider, type Person, type Process, SYSTEM } from "../world/model.js";
import {
  byPhishing,
  byRemovableDrive,
  byStolenPassword,
  byWebExploit,
  type Foothold,
} from "./kit/footholds.js";
import type { Scenario } from "./kit/scenario.js";
import type { Scene } from "./kit/scene.js";
import { crossFromWeb, dealProduct } from "./kit/windows-steps.js";

interface Stage {
  server: Host;
  admin: Person;
  service: string;
}

const INVENTORY_SCRIPT = "C:\\ProgramData\\IT\\Inventory.ps1";

/** All that the server sees, which is the same whoever is behind `client`. */
function pushService(
  scene: Scene,
  { server, admin, service }: Stage,
  client: Process,
  controller: Outsider,
): void {
  const file = `${service.toLowerCase()}.exe`;
  scene.fact(
    -0.3,
    `${admin.name} copied ${file} from ${client.host.name} to ${server.name}.`,
    "T1021.002",
    "T1570",
    "T1078.002",
  );
  const session = act.logOn(scene, { user: admin, from: client, to: server, via: "smb" });
  act.useShare(scene, session, "ADMIN$", file, "write");

  scene.alerted(0, "T1569.002", "T1543.003");
  const agent = act.installService(scene, session, service, `C:\\Windows\\${file}`);
  act.raiseHostAlert(scene, server, {
    level: 12,
    description: "A service was installed from a file written to ADMIN$.",
    user: admin.name,
    data: { serviceName: service },
  });

  scene.fact(0.3, `The service on ${server.name} called ${controller.domain}.`, "T1071.001");
  act.connect(scene, agent, controller);
}

function moveOn(scene: Scene, stage: Stage, { shell, intruder }: Foothold): void {
  pushService(scene, stage, shell, intruder);
  scene.compromised(stage.server, stage.admin);
}

/**
 * The intruder has a plain user's shell, and takes what an administrator's support call left in
 * memory.
 */
function robHelper(scene: Scene, stage: Stage): void {
  const { admin } = stage;
  const victim = scene.cast.one(scene.company.staff);
  const { workstation } = victim;
  scene.aside(-120);
  act.logOn(scene, { user: admin, from: admin.workstation, to: workstation, via: "rdp" });
  const { shell, intruder } = byRemovableDrive(scene, -95, victim);

  scene.fact(
    -70,
    "The intruder rewrote a script that the Task Scheduler runs as SYSTEM.",
    "T1053.005",
  );
  act.writeFile(scene, shell, INVENTORY_SCRIPT);
  scene.fact(
    -25,
    `The task read LSASS on ${workstation.name}, where ${admin.name} had logged on.`,
    "T1003.001",
  );
  const command = `powershell.exe -NoProfile -ExecutionPolicy Bypass -File ${INVENTORY_SCRIPT}`;
  const task = act.runScheduled(scene, workstation, SYSTEM, command);
  act.openProcess(scene, task, "lsass.exe", "0x1010");
  moveOn(scene, stage, { shell: task, intruder });
}

function hopFromWeb(scene: Scene, stage: Stage): void {
  const foothold = byWebExploit(scene, -scene.random.int(90, 240));
  const session = crossFromWeb(scene, -60, foothold, scene.cast.one(scene.company.windowsServers));
  scene.fact(
    -30,
    `The intruder found the password of ${stage.admin.name} on ${session.host.name}.`,
    "T1552.001",
  );
  const shell = act.run(scene, session, "powershell.exe -NoProfile");
  act.readFile(scene, shell, `C:\\Windows\\Panther\\unattend-${stage.admin.name}.xml`);
  moveOn(scene, stage, { shell, intruder: foothold.intruder });
}

function rollOut(scene: Scene, stage: Stage): void {
  const { admin, server, service } = stage;
  const deployer = scene.cast.one(scene.company.windowsServers);
  const vendor = scene.cast.outsider({ leaning: "harmless" });
  const task = scene.random.pick(["Sync-Baseline", "Repair-Agents", "Invoke-Compliance"]);
  scene.note(
    deployer,
    `Runs the ${task} task under an administrator's account: it installs the agents of ${vendor.domain} wherever one is missing.`,
  );
  scene.root(-9, `The Task Scheduler started ${task} on ${deployer.name}.`);
  const job = act.runScheduled(
    scene,
    deployer,
    admin,
    `powershell.exe -NoProfile -File C:\\ProgramData\\IT\\${task}.ps1`,
  );
  scene.root(-2, `The task found ${service} missing from ${server.name}.`);
  act.runScriptBlock(
    scene,
    job,
    `Install-BaselineAgent -ComputerName ${server.name} -Name ${service} -Reason Missing`,
  );
  scene.fact(-1.5, `It fetched the agent from ${vendor.domain}.`);
  act.connect(scene, job, vendor, { received: scene.random.int(4e6, 3e7) });
  act.writeFile(scene, job, `C:\\ProgramData\\IT\\Cache\\${service.toLowerCase()}.exe`);
  pushService(scene, stage, job, vendor);
}

export const remoteServiceExecution: Scenario<Stage> = {
  name: "remote_service_execution",
  incidentType: "lateral_movement",
  stage: (cast) => ({
    server: cast.one(cast.company.windowsServers),
    admin: cast.one(cast.company.admins),
    service: `${dealProduct(cast).name}${cast.random.pick(["Svc", "Agent", "Remote"])}`,
  }),
  alert: ({ server, admin, service }) => ({
    title: "A service was installed over the network",
    description: `${admin.name} installed and started the service ${service} on ${server.name}, from a file just written to its ADMIN$ share.`,
    severity: "high",
    host: server,
    user: admin,
  }),
  attacks: [
    { category: "removable_media", play: robHelper },
    { category: "exploited_service", play: hopFromWeb },
    {
      // The same route as the approved change: only the address behind the VPN differs.
      category: "stolen_credentials",
      play: (scene, stage) =>
        moveOn(scene, stage, byStolenPassword(scene, -scene.random.int(25, 60), stage.admin)),
    },
    {
      category: "phishing",
      play(scene, stage) {
        const foothold = byPhishing(scene, -scene.random.int(60, 120), stage.admin);
        scene.fact(-18, "The intruder listed the domain's servers.", "T1018");
        act.runScriptBlock(
          scene,
          foothold.shell,
          "Get-ADComputer -Filter \"OperatingSystem -like '*Server*'\"",
        );
        moveOn(scene, stage, foothold);
      },
    },
  ],
  innocents: [
    {
      category: "approved_change",
      ticket:
        "Install the vendor's remote support agent as a service, and register it with the vendor.",
      play(scene, stage) {
        const { admin } = stage;
        const vendor = scene.cast.outsider({ leaning: "harmless" });
        scene.root(-40, `${admin.name} joined the VPN from home for the ticketed work.`);
        const from = act.joinVpn(scene, admin, admin.home);
        scene.root(-36, `${admin.name} opened a desktop and a shell on their own workstation.`);
        const session = act.logOn(scene, { user: admin, from, to: admin.workstation, via: "rdp" });
        scene.wait(scene.random.int(15, 50));
        const shell = act.run(scene, session, "powershell.exe");
        scene.root(-15, `${admin.name} fetched the agent from ${vendor.domain}.`);
        act.connect(scene, shell, vendor, { received: scene.random.int(4e6, 3e7) });
        act.writeFile(scene, shell, `C:\\Tools\\${stage.service.toLowerCase()}.exe`);
        pushService(scene, stage, shell, vendor);
      },
    },
    { category: "scheduled_automation", play: rollOut },
  ],
};
