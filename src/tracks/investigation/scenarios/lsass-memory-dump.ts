import * as act from "../world/activities/index.js";
import type { Host, Outsider, Person, Process } from "../world/model.js";
import {
  byDownload,
  byGuessing,
  byPhishing,
  byWebExploit,
  type Foothold,
} from "./kit/footholds.js";
import type { Scenario } from "./kit/scenario.js";
import type { Scene } from "./kit/scene.js";

interface Stage {
  server: Host;
  admin: Person;
}

/** All that the server sees, which is the same whoever is behind `client`. */
function dumpAndSend(
  scene: Scene,
  { server, admin }: Stage,
  client: Process,
  recipient: Outsider,
): void {
  const { name, os } = client.host;
  const dump = `lsass_${scene.random.int(100_000, 999_999)}.dmp`;

  scene.fact(
    -4,
    `${admin.name} logged on to ${server.name} from ${name}.`,
    "T1021.006",
    "T1078.002",
  );
  const session = act.logOn(scene, { user: admin, from: client, to: server, via: "winrm" });

  scene.alerted(0, "T1003.001");
  const procdump = act.run(
    scene,
    session,
    `procdump64.exe -ma lsass.exe C:\\Windows\\Temp\\${dump}`,
  );
  act.openProcess(scene, procdump, "lsass.exe");
  act.writeFile(scene, procdump, `C:\\Windows\\Temp\\${dump}`);
  act.raiseHostAlert(scene, server, {
    level: 12,
    description: "LSASS memory was read.",
    user: admin.name,
    data: { sourceImage: procdump.image },
  });

  scene.fact(3, `The dump was copied to ${name}.`);
  act.readFile(scene, session, `C:\\Windows\\Temp\\${dump}`);
  act.writeFile(scene, client, os === "windows" ? `C:\\ProgramData\\${dump}` : `/tmp/${dump}`);

  scene.fact(9, `${name} sent it to ${recipient.domain}.`, "T1041");
  act.connect(scene, client, recipient, { sent: scene.random.int(4e7, 9e7) });
}

function stealCredentials(scene: Scene, stage: Stage, { shell, intruder }: Foothold): void {
  const { server, admin } = stage;
  const folder = shell.host.os === "windows" ? "C:\\ProgramData\\IT\\Setup\\" : "/opt/deploy/";
  scene.fact(
    -scene.random.int(15, 40),
    `The intruder found the password of ${admin.name} in a setup file.`,
    "T1552.001",
  );
  act.readFile(scene, shell, `${folder}${admin.name}.credentials.xml`);
  dumpAndSend(scene, stage, shell, intruder);
  scene.compromised(server, admin);
}

export const lsassMemoryDump: Scenario<Stage> = {
  name: "lsass_memory_dump",
  incidentType: "credential_access",
  stage: (cast) => ({
    server: cast.one(cast.company.windowsServers),
    admin: cast.one(cast.company.admins),
  }),
  alert: ({ server, admin }) => ({
    title: "LSASS memory was dumped",
    description: `procdump64.exe, run as ${admin.name}, read the memory of lsass.exe on ${server.name} and wrote it to a file.`,
    severity: "high",
    host: server,
    user: admin,
  }),
  attacks: [
    {
      category: "phishing",
      play: (scene, stage) => stealCredentials(scene, stage, byPhishing(scene, -110)),
    },
    {
      category: "password_guessing",
      play: (scene, stage) => stealCredentials(scene, stage, byGuessing(scene, -90)),
    },
    {
      category: "exploited_service",
      play: (scene, stage) => stealCredentials(scene, stage, byWebExploit(scene, -70)),
    },
    {
      // From the administrator's own workstation, so that where the logon came from doesn't settle
      // the verdict.
      category: "malicious_download",
      play(scene, stage) {
        const { shell, intruder } = byDownload(scene, -60, stage.admin);
        dumpAndSend(scene, stage, shell, intruder);
        scene.compromised(stage.server);
      },
    },
  ],
  innocents: [
    {
      category: "approved_change",
      ticket:
        "Capture a memory dump of the authentication service and send it to the vendor's support site.",
      play(scene, stage) {
        const { admin } = stage;
        const vendor = scene.cast.outsider({ leaning: "harmless" });
        const script = `Collect-Case${scene.random.int(10_000, 99_999)}.ps1`;
        scene.root(-80, `The vendor's support desk asked ${admin.name} for a dump.`);
        act.deliverMail(scene, {
          from: vendor,
          to: admin,
          sender: "support",
          subject: "Re: slow logons, memory dump needed",
        });
        scene.root(-12, `${admin.name} began the ticketed work at their own workstation.`);
        const explorer = act.unlock(scene, admin);
        scene.wait(scene.random.int(40, 200));
        dumpAndSend(
          scene,
          stage,
          act.run(scene, explorer, `powershell.exe -File C:\\Tools\\${script}`),
          vendor,
        );
      },
    },
    {
      category: "scheduled_automation",
      play(scene, stage) {
        const monitor = scene.cast.one(scene.company.windowsServers);
        const vendor = scene.cast.outsider({ leaning: "harmless" });
        scene.note(
          monitor,
          `Runs the HealthWatch task under an administrator's account: it dumps any service that leaks memory and sends the dump to ${vendor.domain}.`,
        );
        scene.root(-20, `The Task Scheduler started the HealthWatch task on ${monitor.name}.`);
        const job = act.runScheduled(
          scene,
          monitor,
          stage.admin,
          "powershell.exe -NoProfile -File C:\\ProgramData\\IT\\HealthWatch.ps1",
        );
        scene.root(
          -7,
          `The task found that LSASS on ${stage.server.name} was over its memory limit.`,
        );
        act.runScriptBlock(
          scene,
          job,
          `Invoke-HealthAction -Target ${stage.server.name} -Process lsass -Reason WorkingSetOverLimit`,
        );
        dumpAndSend(scene, stage, job, vendor);
      },
    },
  ],
};
