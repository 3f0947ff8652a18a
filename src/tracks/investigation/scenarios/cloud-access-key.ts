import * as act from "../world/activities/index.js";
import type { Account, Origin, Outsider, Person, Process } from "../world/model.js";
import { byDownload, byTamperedPackage } from "./kit/footholds.js";
import type { Scenario } from "./kit/scenario.js";
import type { Scene } from "./kit/scene.js";

interface Stage {
  admin: Person;
  /** The IAM user that gets the key. */
  account: Account;
}

const SDK = "Boto3/1.35.76";

/** All that CloudTrail sees, whoever holds the administrator's key. Returns the new key. */
function issueKey(scene: Scene, { admin, account }: Stage, from: Origin): string {
  const caller = { user: admin, from };
  scene.aside(-0.5);
  act.aws(scene, caller, "iam:ListAccessKeys", { userName: account.name });
  scene.alerted(0, "T1098.001");
  return act.createAccessKey(scene, caller, account);
}

/**
 * From inside, CloudTrail shows only the office's address: the command line tells which host
 * called.
 */
function issueKeyFromShell(scene: Scene, stage: Stage, shell: Process): string {
  const { name, os } = shell.host;
  const script = scene.random.pick(["new-key", "iam-keys", "issue-key"]);
  const command =
    os === "windows"
      ? `powershell.exe -File C:\\Tools\\${script}.ps1 -UserName`
      : `bash /opt/iam/${script}.sh --user`;
  scene.fact(-0.7, `The request for a key for ${stage.account.name} came from ${name}.`);
  act.run(scene, shell, `${command} ${stage.account.name}`);
  return issueKey(scene, stage, shell.host);
}

function listBucket(scene: Scene, caller: act.Caller): void {
  const shared = scene.company.buckets.filter((bucket) =>
    /(analytics|app-logs|media)$/.test(bucket),
  );
  act.aws(scene, caller, "s3:ListObjects", { bucketName: scene.random.pick(shared) });
}

/** The intruder comes back with the new key alone. */
function returnWithKey(scene: Scene, { admin, account }: Stage, key: string, from: Outsider): void {
  const caller = { user: account, from, key, agent: SDK };
  scene.fact(
    scene.random.int(20, 45),
    `${from.ip} used the new key of ${account.name}.`,
    "T1078.004",
    "T1619",
  );
  listBucket(scene, caller);
  scene.fact(50, "The new key fetched a stored secret.", "T1555.006");
  const secretId = `prod/${scene.random.pick(["database", "payments-gateway", "smtp-relay"])}`;
  act.aws(scene, caller, "secretsmanager:GetSecretValue", { secretId });
  scene.compromised(admin, account, from);
}

function fromPublishedArchive(scene: Scene, stage: Stage): void {
  const { admin } = stage;
  const server = scene.cast.one(scene.company.webServers);
  const intruder = scene.cast.outsider({ leaning: "hostile" });
  const archive = scene.random.pick(["backup.tar.gz", "home.tgz", "old.tar.gz"]);
  scene.aside(-171);
  const shell = act.logOn(scene, { user: admin, from: admin.workstation, to: server, via: "ssh" });
  scene.root(
    -168,
    `${admin.name} left their AWS key in an archive in the web root of ${server.name}.`,
    "T1552.001",
  );
  const tar = act.run(scene, shell, `tar czf /var/www/html/${archive} /home/${admin.name}`);
  act.readFile(scene, tar, `/home/${admin.name}/.aws/credentials`);
  act.writeFile(scene, tar, `/var/www/html/${archive}`);
  scene.aside(-41);
  act.http(scene, intruder, server, { uri: "/site.zip", status: 404, received: 153 });
  scene.root(-40, `${intruder.ip} guessed the archive's name and downloaded it.`, "T1595.003");
  act.http(scene, intruder, server, { uri: `/${archive}`, received: scene.random.int(2e6, 9e6) });
  scene.fact(
    -14,
    `${intruder.ip} tried the key of ${admin.name} and listed the IAM users.`,
    "T1087.004",
  );
  act.aws(scene, { user: admin, from: intruder }, "sts:GetCallerIdentity");
  scene.wait(scene.random.int(20, 120));
  act.aws(scene, { user: admin, from: intruder }, "iam:ListUsers");
  scene.compromised(intruder);
  returnWithKey(
    scene,
    stage,
    issueKey(scene, stage, intruder),
    scene.cast.outsider({ leaning: "hostile" }),
  );
}

function fromSharedServer(scene: Scene, stage: Stage): void {
  const { shell, intruder } = byTamperedPackage(scene, -130);
  const server = scene.cast.one(scene.company.linuxServers);
  scene.fact(-35, `The intruder logged on to ${server.name} as ${shell.user.name}.`, "T1021.004");
  const session = act.logOn(scene, { user: shell.user, from: shell, to: server, via: "ssh" });
  scene.fact(
    -22,
    `They copied the AWS key of ${stage.admin.name} from a home folder.`,
    "T1552.001",
    "T1548.003",
  );
  act.sudo(
    scene,
    session,
    `install -o ${shell.user.name} /home/${stage.admin.name}/.aws/credentials .aws/`,
  );
  scene.compromised(server);
  returnWithKey(scene, stage, issueKeyFromShell(scene, stage, session), intruder);
}

function rotateOnSchedule(scene: Scene, stage: Stage): void {
  const { admin, account } = stage;
  const server = scene.cast.one(scene.company.linuxServers);
  const job = scene.random.pick(["key-age-check", "iam-housekeeping", "credential-refresh"]);
  scene.note(
    server,
    `Runs ${job} each day under an administrator's account: it replaces keys over 90 days old.`,
  );
  scene.root(-3, `cron started ${job} on ${server.name}.`);
  const process = act.runScheduled(scene, server, admin, `python3 /opt/iam/${job}.py`);
  scene.root(-2, `It found that the key of ${account.name} was too old.`);
  act.syslog(
    scene,
    server,
    job,
    `user=${account.name} key=${act.usualKey(scene, account)} age_days=91 limit=90`,
  );
  const key = issueKeyFromShell(scene, stage, process);
  scene.fact(0.3, "The job stored the new key where the application reads it.");
  act.aws(scene, { user: admin, from: server }, "secretsmanager:PutSecretValue", {
    secretId: `prod/${account.name}`,
  });
  scene.fact(
    6,
    "The application used the new key from inside, and the job switched off the old one.",
  );
  listBucket(scene, { user: account, from: server, key, agent: SDK });
  scene.wait(scene.random.int(60, 300));
  const old = {
    userName: account.name,
    accessKeyId: act.usualKey(scene, account),
    status: "Inactive",
  };
  act.aws(scene, { user: admin, from: server }, "iam:UpdateAccessKey", old);
}

function setUpFromHome(scene: Scene, stage: Stage): void {
  const { admin, account } = stage;
  const server = scene.cast.one(scene.company.linuxServers);
  const service = `${account.name}-${scene.random.pick(["worker", "exporter", "indexer"])}`;
  scene.root(
    -50,
    `${admin.name} joined the VPN from their usual home address and logged on to ${server.name}.`,
  );
  const shell = act.logOn(scene, {
    user: admin,
    from: act.joinVpn(scene, admin, admin.home),
    to: server,
    via: "ssh",
  });
  scene.root(-16, `They installed ${service}, which had no key to start with.`);
  act.sudo(scene, shell, `apt-get install ${service}`);
  scene.wait(scene.random.int(30, 90));
  act.syslog(
    scene,
    server,
    service,
    `cannot start: no credentials for ${account.name} in /etc/${service}/aws.env`,
  );
  const key = issueKey(scene, stage, admin.home);
  scene.fact(3, "They put the new key in the service's settings.");
  act.writeFile(
    scene,
    act.sudo(scene, shell, `tee /etc/${service}/aws.env`),
    `/etc/${service}/aws.env`,
  );
  scene.fact(5, `The service started, and used the key from ${server.name}.`);
  act.sudo(scene, shell, `systemctl restart ${service}`);
  listBucket(scene, { user: account, from: server, key, agent: SDK });
}

export const cloudAccessKey: Scenario<Stage> = {
  name: "cloud_access_key",
  incidentType: "persistence",
  stage: (cast) => ({
    admin: cast.one(cast.company.admins),
    account: cast.one(cast.company.cloudAccounts),
  }),
  alert: ({ admin, account }) => ({
    title: "An access key was created for another IAM user",
    description: `${admin.name} called CreateAccessKey for ${account.name}, which already had an active key.`,
    severity: "medium",
    user: admin,
  }),
  attacks: [
    { category: "leaked_secret", play: fromPublishedArchive },
    { category: "supply_chain", play: fromSharedServer },
    {
      // From the administrator's own workstation, as the approved change is.
      category: "malicious_download",
      play(scene, stage) {
        const { shell, intruder } = byDownload(scene, -75, stage.admin);
        scene.fact(-20, `The intruder read the AWS profile of ${stage.admin.name}.`, "T1552.001");
        act.readFile(scene, shell, `C:\\Users\\${stage.admin.name}\\.aws\\credentials`);
        returnWithKey(scene, stage, issueKeyFromShell(scene, stage, shell), intruder);
      },
    },
  ],
  innocents: [
    { category: "scheduled_automation", play: rotateOnSchedule },
    { category: "user_activity", play: setUpFromHome },
    {
      category: "approved_change",
      ticket:
        "Issue a second access key for an application's IAM user, and enter it in the reporting vendor's portal.",
      play(scene, stage) {
        const { admin, account } = stage;
        const vendor = scene.cast.outsider({ leaning: "harmless" });
        const subject = scene.random.pick([
          "Onboarding: connect your storage",
          "Next step: add your data source",
        ]);
        scene.root(-95, `The vendor asked ${admin.name} to connect the company's storage.`);
        act.deliverMail(scene, { from: vendor, to: admin, sender: "onboarding", subject });
        scene.root(-8, `${admin.name} began the ticketed work at their own workstation.`);
        const explorer = act.unlock(scene, admin);
        scene.wait(scene.random.int(40, 200));
        const key = issueKeyFromShell(scene, stage, act.run(scene, explorer, "powershell.exe"));
        scene.fact(3, `They opened the vendor's portal at ${vendor.domain}.`);
        act.connect(scene, act.desktop(scene, admin, "msedge.exe"), vendor);
        scene.fact(scene.random.int(8, 30), "The same vendor's address used the new key.");
        listBucket(scene, { user: account, from: vendor, key, agent: SDK });
        scene.onTicket(account);
      },
    },
  ],
};
