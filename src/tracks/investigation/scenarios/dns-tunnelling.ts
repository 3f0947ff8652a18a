import * as act from "../world/activities/index.js";
import { hex } from "../world/identifiers.js";
import type { Account, Host, Origin, Outsider, Process } from "../world/model.js";
import { byRemovableDrive, byTamperedPackage, byWebExploit } from "./kit/footholds.js";
import type { Scenario } from "./kit/scenario.js";
import type { Scene } from "./kit/scene.js";
import { byVpnAlone, crossFromWeb, dealProduct, type Product } from "./kit/windows-steps.js";

interface Stage {
  server: Host;
  product: Product;
  zone: Outsider;
}

function drawLabels(scene: Scene): string[] {
  return Array.from({ length: scene.burst(3, 16) }, () => hex(scene.random, 40));
}

/** All that the resolver sees, which is the same whatever the labels hold. */
function queryZone(
  scene: Scene,
  { zone }: Stage,
  agent: Process,
  labels = drawLabels(scene),
): void {
  scene.alerted(0, "T1071.004", "T1048.003");
  act.lookup(scene, agent.host, zone.domain, { answer: zone.ip });
  const flows = labels.map((label) => {
    scene.wait(scene.random.between(0.4, 2));
    return act.lookup(scene, agent, `${label}.q.${zone.domain}`, {
      type: "TXT",
      answer: hex(scene.random, 8),
    });
  });
  for (const flow of flows.slice(-1)) {
    act.raiseIdsAlert(scene, flow, {
      signature: "DNS Repeated TXT queries with long random labels",
      category: "Potential Corporate Privacy Violation",
    });
  }
}

function enter(
  scene: Scene,
  { server }: Stage,
  user: Account,
  from: Origin,
  via: "rdp" | "winrm",
): Process {
  const technique = via === "rdp" ? "T1021.001" : "T1021.006";
  scene.fact(
    -scene.random.int(20, 30),
    `${user.name} logged on to ${server.name}.`,
    technique,
    "T1078.002",
  );
  scene.compromised(user);
  return act.logOn(scene, { user, from, to: server, via });
}

/** What fits through DNS is small: keys and settings, not databases. */
function smuggle(scene: Scene, stage: Stage, session: Process): void {
  const { server, product, zone } = stage;
  const archive = `${product.folder}\\${hex(scene.random, 6)}.dat`;
  const loot = scene.random.pick([
    "D:\\App\\Keys\\*.pem",
    "D:\\App\\Config\\secrets.json",
    "D:\\App\\Certs\\*.key",
  ]);
  scene.fact(-12, `The intruder packed ${loot} on ${server.name}.`, "T1005", "T1560.001");
  act.run(scene, session, `7z.exe a ${archive} ${loot}`);
  // As a service it runs as SYSTEM, like a vendor's agent.
  const asService = session.user.kind === "admin";
  const techniques = asService ? ["T1105", "T1543.003"] : ["T1105"];
  scene.fact(
    -0.5,
    `The intruder planted ${product.program}, which read the archive.`,
    ...techniques,
  );
  act.writeFile(scene, session, product.program);
  scene.wait(scene.random.int(5, 15));
  const agent = asService
    ? act.installService(scene, session, product.name, product.program)
    : act.run(scene, session, product.program);
  act.readFile(scene, agent, archive);
  queryZone(scene, stage, agent);
  scene.fact(4, "The archive was deleted.", "T1070.004");
  act.deleteFile(scene, session, archive);
  scene.compromised(server, zone);
}

/** The labels are the hashes of files that had just arrived, which an analyst can match. */
function reputationLookups(scene: Scene, stage: Stage): void {
  const { server, product } = stage;
  const developer = scene.cast.one(scene.company.developers);
  const peer = scene.cast.one(scene.company.windowsServers);
  const hashes = drawLabels(scene);
  const build = `build-${scene.random.int(200, 999)}`;
  const release = `D:\\Releases\\${build}`;
  scene.note(
    peer,
    `Like several servers it has the ${product.name} malware scanner, which checks new files by hash.`,
  );

  scene.aside(-scene.random.int(60, 200));
  const query = `${hex(scene.random, 40)}.q.${stage.zone.domain}`;
  act.lookup(scene, act.running(scene, peer, product.program), query, {
    type: "TXT",
    answer: hex(scene.random, 8),
  });
  scene.fact(-1.2, `${developer.name} copied a new release to ${server.name}.`);
  const session = act.logOn(scene, {
    user: developer,
    from: developer.workstation,
    to: server,
    via: "smb",
  });
  act.useShare(scene, session, "Releases", build, "write");

  scene.root(-1, "Files arrived whose hashes are the labels of the queries.");
  for (const [index, sha1_after] of hashes.entries()) {
    act.raiseHostAlert(scene, server, {
      id: 554,
      level: 5,
      description: "File added to the system.",
      groups: ["ossec", "syscheck"],
      syscheck: { path: `${release}\\module${index + 1}.dll`, event: "added", sha1_after },
    });
  }
  scene.root(-0.2, `The ${product.name} scanner, long running as SYSTEM, read the new files.`);
  const scanner = act.running(scene, server, product.program);
  act.readFile(scene, scanner, `${release}\\module1.dll`);
  queryZone(scene, stage, scanner, hashes);
}

function wrongProxy(scene: Scene, stage: Stage): void {
  const { server, product, zone } = stage;
  const admin = scene.cast.one(scene.company.admins);
  const notProxy = scene.cast.one(scene.company.linuxServers);
  const agent = act.running(scene, server, product.program);
  const setProxy = (value: string): void => {
    const logon = { user: admin, from: admin.workstation, to: server, via: "winrm" } as const;
    const session = scene.incidentally(() => act.logOn(scene, logon));
    act.setRegistry(scene, session, `HKLM\\SOFTWARE\\${product.name}\\Proxy`, value);
  };
  scene.note(
    admin,
    `Looks after the ${product.name} monitoring agent, which falls back to DNS when HTTPS fails.`,
  );

  scene.aside(-scene.random.int(60, 200));
  act.connect(scene, agent, zone);
  scene.root(
    -scene.random.int(15, 30),
    `${admin.name} gave the agent on ${server.name} a proxy that doesn't exist.`,
  );
  setProxy(`${notProxy.ip}:3128`);
  scene.root(-9, `${notProxy.name} refused the agent's connections.`);
  scene.repeat(scene.burst(2, 4), 150, () =>
    act.connect(scene, agent, notProxy, { port: 3128, refused: true }),
  );
  queryZone(scene, stage, agent);
  scene.fact(
    scene.random.int(8, 20),
    `${admin.name} removed the setting, and the agent went back to HTTPS.`,
  );
  setProxy("(Empty)");
  scene.wait(scene.random.int(20, 90));
  act.connect(scene, agent, zone);
}

export const dnsTunnelling: Scenario<Stage> = {
  name: "dns_tunnelling",
  incidentType: "data_exfiltration",
  stage: (cast) => ({
    server: cast.one(cast.company.windowsServers),
    product: dealProduct(cast),
    zone: cast.outsider(),
  }),
  alert: ({ server, zone }) => ({
    title: "Possible DNS tunnel",
    description: `${server.name} sent a run of TXT queries for long, random-looking names under ${zone.domain}.`,
    severity: "medium",
    host: server,
  }),
  attacks: [
    {
      category: "exploited_service",
      play(scene, stage) {
        const foothold = byWebExploit(scene, -scene.random.int(70, 300));
        smuggle(scene, stage, crossFromWeb(scene, -40, foothold, stage.server));
      },
    },
    {
      category: "stolen_credentials",
      play(scene, stage) {
        const admin = scene.cast.one(scene.company.admins);
        const { tunnel } = byVpnAlone(scene, -scene.random.int(45, 100), admin, "stolen");
        smuggle(scene, stage, enter(scene, stage, admin, tunnel, "rdp"));
      },
    },
    {
      // An administrator's WinRM session from their own workstation, as in the misconfiguration.
      category: "removable_media",
      play(scene, stage) {
        const { shell } = byRemovableDrive(
          scene,
          -scene.random.int(50, 120),
          scene.cast.one(scene.company.admins),
        );
        smuggle(scene, stage, enter(scene, stage, shell.user, shell, "winrm"));
      },
    },
    {
      category: "supply_chain",
      play(scene, stage) {
        const { shell } = byTamperedPackage(scene, -scene.random.int(70, 120));
        const account = scene.cast.one(scene.company.serviceAccounts);
        scene.fact(
          -45,
          `The intruder found the password of ${account.name} in a checkout.`,
          "T1552.001",
        );
        act.readFile(scene, shell, `C:\\Source\\deploy\\${account.name}.credentials.xml`);
        smuggle(scene, stage, enter(scene, stage, account, shell, "winrm"));
      },
    },
  ],
  innocents: [
    { category: "software_behaviour", play: reputationLookups },
    { category: "misconfiguration", play: wrongProxy },
  ],
};
