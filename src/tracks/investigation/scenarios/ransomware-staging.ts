import * as act from "../world/activities/index.js";
import type { Host, Person, Process } from "../world/model.js";
import { byDownload, byGuessing, byPhishing, type Foothold } from "./kit/footholds.js";
import type { Scenario } from "./kit/scenario.js";
import type { Scene } from "./kit/scene.js";
import { dealProduct } from "./kit/windows-steps.js";

interface Stage {
  server: Host;
  admin: Person;
  /** The service that keeps the server's data files open. */
  service: string;
}

function enter(scene: Scene, at: number, { server, admin }: Stage, from: Process): Process {
  scene.fact(
    at,
    `${admin.name} logged on to ${server.name} from ${from.host.name}.`,
    "T1021.006",
    "T1078.002",
  );
  return act.logOn(scene, { user: admin, from, to: server, via: "winrm" });
}

/**
 * What the alert reports and the step before it, which are the same whoever is behind `session`.
 */
function deleteShadows(scene: Scene, { server, admin, service }: Stage, session: Process): void {
  scene.fact(-2, `The service ${service} was stopped on ${server.name}.`, "T1489");
  act.run(scene, session, `net.exe stop ${service} /y`);
  scene.alerted(0, "T1490");
  const { commandLine } = act.run(scene, session, "vssadmin.exe delete shadows /all /quiet");
  act.raiseHostAlert(scene, server, {
    level: 13,
    description: "Volume shadow copies were deleted.",
    user: admin.name,
    data: { commandLine },
  });
}

function restart(scene: Scene, at: number, { service }: Stage, session: Process): void {
  scene.fact(at, `${service} was started again, and a fresh shadow copy made.`);
  act.run(scene, session, `net.exe start ${service}`);
  scene.wait(scene.random.int(10, 40));
  act.run(scene, session, "vssadmin.exe create shadow /for=D:");
}

/** Sets a program to run tonight. Nothing is encrypted yet. */
function plant(scene: Scene, session: Process, program: string, task: string): void {
  act.writeFile(scene, session, program);
  act.createTask(scene, session, task, `${program} --path D:\\ --at 23:30`);
}

function prepare(
  scene: Scene,
  stage: Stage,
  { shell, intruder }: Foothold,
  extra: "steal" | "spread" | "wreck",
): void {
  const { server, admin } = stage;
  const { name, program } = dealProduct(scene.cast);
  const session = enter(scene, extra === "steal" ? -30 : -7, stage, shell);
  if (extra === "steal") {
    scene.fact(-26, `The data of ${server.name} was copied to ${intruder.domain}.`, "T1048.002");
    const copier = act.run(scene, session, "C:\\Windows\\Temp\\rclone.exe copy D:\\Data remote:in");
    act.connect(scene, copier, intruder, {
      sent: scene.random.int(2e9, 8e9),
      seconds: scene.random.int(700, 1300),
    });
  }
  deleteShadows(scene, stage, session);
  scene.fact(
    4,
    `A program was planted on ${server.name} and set to run over its data tonight.`,
    "T1570",
    "T1053.005",
  );
  plant(scene, session, program, `${name} Maintenance`);
  scene.compromised(server, admin);

  if (extra === "spread") {
    const next = scene.cast.one(scene.company.windowsServers);
    scene.fact(12, `The same was planted on ${next.name}.`);
    plant(
      scene,
      act.logOn(scene, { user: admin, from: shell, to: next, via: "winrm" }),
      program,
      `${name} Maintenance`,
    );
    scene.compromised(next);
  } else if (extra === "wreck") {
    scene.fact(
      9,
      `Recovery was turned off on ${server.name}, and its backup catalogue deleted.`,
      "T1490",
    );
    act.run(scene, session, "bcdedit.exe /set {default} recoveryenabled no");
    act.run(scene, session, "wbadmin.exe delete catalog -quiet");
  }
}

function openShell(scene: Scene, admin: Person): Process {
  const explorer = act.unlock(scene, admin);
  scene.wait(scene.random.int(30, 150));
  return act.run(scene, explorer, "powershell.exe");
}

/** No ticket: the disk filled up, the administrator was told, and made room in a hurry. */
function fullDisk(scene: Scene, stage: Stage): void {
  const { server, admin } = stage;
  const monitor = scene.cast.outsider({ leaning: "harmless", owner: "Hosted monitoring service" });
  const tell = (subject: string): void =>
    act.deliverMail(scene, { from: monitor, to: admin, sender: "alerts", subject });
  scene.root(
    -scene.random.int(25, 45),
    `The monitor told ${admin.name} that the disk of ${server.name} was full.`,
  );
  tell(`Disk D: 99% full on ${server.name}`);
  scene.root(-14, `${admin.name} opened PowerShell by hand at their own desk.`);
  const session = enter(scene, -9, stage, openShell(scene, admin));
  scene.fact(-6, `${admin.name} checked how much room the shadow copies took.`);
  act.run(scene, session, "vssadmin.exe list shadowstorage");
  deleteShadows(scene, stage, session);
  restart(scene, 3, stage, session);
  scene.aside(8);
  tell(`Resolved: disk D: ${scene.random.int(65, 82)}% full on ${server.name}`);
}

function backupRotation(scene: Scene, stage: Stage): void {
  const { server, admin } = stage;
  const { backupServer, windowsServers } = scene.company;
  const runner = scene.cast.one(windowsServers);
  const task = scene.random.pick(["Rotate-Backups", "Invoke-WeeklyFull", "Reset-Snapshots"]);
  scene.note(
    runner,
    `Runs the ${task} task under an administrator's account: it takes a full backup of one server, then renews its shadow copies.`,
  );
  scene.root(-32, `The Task Scheduler started ${task} on ${runner.name}.`);
  const job = act.runScheduled(
    scene,
    runner,
    admin,
    `powershell.exe -NoProfile -File C:\\ProgramData\\IT\\${task}.ps1`,
  );
  const session = enter(scene, -30, stage, job);
  scene.fact(-26, `The data of ${server.name} was copied to ${backupServer.name}.`);
  const copier = act.run(
    scene,
    session,
    `wbadmin.exe start backup -backupTarget:\\\\${backupServer.name}\\Full -quiet`,
  );
  act.connect(scene, copier, backupServer, { port: 445, sent: scene.random.int(2e9, 8e9) });
  deleteShadows(scene, stage, session);
  restart(scene, 2, stage, session);
}

function moveVolume(scene: Scene, stage: Stage): void {
  const { admin, server } = stage;
  scene.root(-18, `${admin.name} began the ticketed work at their own workstation.`);
  const session = enter(scene, -7, stage, openShell(scene, admin));
  deleteShadows(scene, stage, session);
  scene.fact(
    4,
    `The data of ${server.name} was copied to the new volume, with a last pass set for tonight.`,
  );
  const copy = "robocopy.exe D:\\Data F:\\Data /MIR /COPYALL";
  act.run(scene, session, copy);
  scene.wait(scene.random.int(60, 200));
  act.createTask(scene, session, "Storage Maintenance", copy);
}

export const ransomwareStaging: Scenario<Stage> = {
  name: "ransomware_staging",
  incidentType: "ransomware",
  stage: (cast) => ({
    server: cast.one(cast.company.windowsServers),
    admin: cast.one(cast.company.admins),
    service: cast.random.pick(["MSSQLSERVER", "MSSQL$APP", "postgresql-x64-16", "MySQL84"]),
  }),
  alert: ({ server, admin, service }) => ({
    title: "Shadow copies were deleted",
    description: `${admin.name} deleted every volume shadow copy on ${server.name}, minutes after stopping ${service}. Ransomware does this before it encrypts.`,
    severity: "critical",
    host: server,
    user: admin,
  }),
  attacks: [
    {
      category: "password_guessing",
      play(scene, stage) {
        const foothold = byGuessing(scene, -scene.random.int(90, 300));
        const { shell } = foothold;
        scene.fact(
          -55,
          `The intruder found the password of ${stage.admin.name} on the IT share.`,
          "T1552.001",
        );
        const logon = {
          user: shell.user,
          from: shell,
          to: scene.company.fileServer,
          via: "smb",
        } as const;
        const session = scene.incidentally(() => act.logOn(scene, logon));
        act.useShare(scene, session, "IT", `Handover\\${stage.admin.name}\\passwords.xlsx`);
        prepare(scene, stage, foothold, "steal");
      },
    },
    {
      category: "phishing",
      play(scene, stage) {
        const foothold = byPhishing(
          scene,
          -scene.random.int(70, 120),
          scene.cast.one(scene.company.admins),
        );
        const { shell } = foothold;
        scene.fact(
          -25,
          `The intruder reset the password of ${stage.admin.name} as ${shell.user.name}.`,
          "T1098",
        );
        act.runScriptBlock(
          scene,
          shell,
          `Set-ADAccountPassword -Identity ${stage.admin.name} -Reset`,
        );
        act.changeAccount(scene, shell.user, stage.admin.name, "password_reset");
        prepare(scene, stage, foothold, "spread");
      },
    },
    {
      // From the administrator's own workstation, as two of the innocent stories are.
      category: "malicious_download",
      play: (scene, stage) =>
        prepare(scene, stage, byDownload(scene, -scene.random.int(40, 120), stage.admin), "wreck"),
    },
  ],
  innocents: [
    { category: "user_activity", play: fullDisk },
    { category: "scheduled_automation", play: backupRotation },
    {
      category: "approved_change",
      ticket:
        "Move the application's data to a new volume: stop the database, drop the old shadow copies, and copy.",
      play: moveVolume,
    },
  ],
};
