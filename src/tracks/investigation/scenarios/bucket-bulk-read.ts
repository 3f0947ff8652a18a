import { sum } from "../../../support/numbers.js";
import * as act from "../world/activities/index.js";
import { hex } from "../world/identifiers.js";
import { type Account, DEPLOY, type Origin, type Process } from "../world/model.js";
import { byLeakedKey } from "./kit/cloud-footholds.js";
import { byWebExploit } from "./kit/footholds.js";
import type { Scenario } from "./kit/scenario.js";
import type { Scene } from "./kit/scene.js";

interface Stage {
  account: Account;
  bucket: string;
}

const TOOLS = ["aws-cli/2.22.7", "Boto3/1.35.76", "rclone/v1.68.2"];

function objectSizes(scene: Scene): number[] {
  return Array.from({ length: scene.burst(6, 24) }, () => scene.random.int(2e8, 6e8));
}

/** All that CloudTrail sees, whoever holds the key. Returns how many bytes were read. */
function readAll(
  scene: Scene,
  { account, bucket }: Stage,
  from: Origin,
  sizes = objectSizes(scene),
): number {
  const caller = {
    user: account,
    from,
    agent: from.type === "outsider" ? scene.random.pick(TOOLS) : undefined,
  };
  const prefix = `${scene.random.pick(["archive", "monthly", "full"])}/`;
  scene.alerted(-3, "T1619", "T1530");
  act.aws(scene, caller, "s3:ListObjects", { bucketName: bucket, prefix });
  for (const [index, bytes] of sizes.entries()) {
    act.getObject(
      scene,
      caller,
      bucket,
      `${prefix}part-${String(index).padStart(4, "0")}.tar.gz`,
      bytes,
    );
    scene.wait(scene.random.between(4, 7));
  }
  return sum(sizes);
}

/**
 * From inside, CloudTrail shows only the office's address: the command line tells which host read.
 */
function syncTo(scene: Scene, stage: Stage, shell: Process, folder: string): number {
  const { name, os } = shell.host;
  const program = os === "windows" ? "aws.exe" : "aws";
  scene.fact(-3.2, `The reads came from a command on ${name}.`);
  act.run(
    scene,
    shell,
    `${program} s3 sync s3://${stage.bucket} ${folder} --profile ${stage.account.name}`,
  );
  const sizes = objectSizes(scene);
  const received = sum(sizes) + scene.random.int(1e5, 9e5);
  act.connectToCloud(scene, shell.host, scene.company.awsApi, {
    received,
    seconds: 20 + 7 * sizes.length,
  });
  return readAll(scene, stage, shell.host, sizes);
}

function withLeakedKey(scene: Scene, stage: Stage): void {
  const intruder = byLeakedKey(scene, -scene.random.int(90, 220), stage.account);
  const collector = scene.cast.outsider({ leaning: "hostile" });
  const denied = { error: "AccessDenied" };
  scene.fact(
    -45,
    "The intruder tried what the key may do, and listed the buckets.",
    "T1580",
    "T1087.004",
  );
  act.aws(scene, intruder, "iam:ListUsers", undefined, denied);
  scene.wait(scene.random.int(10, 80));
  act.aws(scene, intruder, "s3:ListBuckets");
  readAll(scene, stage, collector);
  scene.fact(8, `${collector.ip} tried to delete what it had read.`, "T1485");
  act.aws(
    scene,
    { ...intruder, from: collector },
    "s3:DeleteObjects",
    { bucketName: stage.bucket },
    denied,
  );
  scene.compromised(collector);
}

function throughWebServer(scene: Scene, stage: Stage): void {
  const { shell, intruder } = byWebExploit(scene, -85);
  const folder = `/var/tmp/.${scene.random.pick(["cache", "fonts", "sessions"])}`;
  scene.fact(
    -30,
    `The intruder found the key of ${stage.account.name} in the site's settings.`,
    "T1552.001",
  );
  act.readFile(
    scene,
    act.run(scene, shell, "grep -r AKIA /var/www"),
    `/var/www/config/${stage.account.name}.env`,
  );
  const bytes = syncTo(scene, stage, shell, folder);
  scene.fact(6, "The intruder packed the copy.", "T1560.001");
  act.run(scene, shell, `tar cf ${folder}.tar ${folder}`);
  scene.fact(14, `${shell.host.name} sent as many bytes to ${intruder.ip}.`, "T1041");
  act.connect(scene, shell, intruder, { sent: bytes + scene.random.int(1e5, 9e5) });
  scene.compromised(stage.account);
}

function beforeLeaving(scene: Scene, stage: Stage): void {
  const { account } = stage;
  const developer = scene.cast.one(scene.company.developers);
  const drive = scene.cast.outsider({ leaning: "harmless", owner: "Personal file storage" });
  const folder = `C:\\Users\\${developer.name}\\${scene.random.pick(["Pictures\\holiday", "Music\\albums", "Videos\\old"])}`;
  const own = { user: developer, from: developer.workstation };
  scene.note(developer, "Has given notice, and leaves at the end of the week.");
  scene.root(
    -28,
    `${developer.name}, at their own keyboard, was refused the bucket under their own name.`,
  );
  const shell = act.run(scene, act.unlock(scene, developer), "powershell.exe");
  scene.wait(scene.random.int(30, 120));
  act.aws(scene, own, "s3:ListObjects", { bucketName: stage.bucket }, { error: "AccessDenied" });
  scene.root(
    -15,
    `They took the key of ${account.name} from the secret store.`,
    "T1555.006",
    "T1078.004",
  );
  act.aws(scene, own, "secretsmanager:GetSecretValue", { secretId: `prod/${account.name}` });
  const bytes = syncTo(scene, stage, shell, folder);
  scene.fact(7, "They packed the copy with a password, and deleted the files.", "T1560.001");
  act.run(scene, shell, `7z.exe a -p -mhe -sdel ${folder}.7z ${folder}`);
  scene.fact(22, `They uploaded as many bytes to ${drive.domain}.`, "T1567.002");
  act.connect(scene, act.desktop(scene, developer, "msedge.exe"), drive, {
    sent: bytes + scene.random.int(1e5, 9e5),
  });
  scene.compromised(developer, developer.workstation, account);
}

function backUpOffSite(scene: Scene, stage: Stage): void {
  const server = scene.cast.one(scene.company.linuxServers);
  const vendor = scene.cast.outsider({ leaning: "harmless", owner: "Hosted backup service" });
  const worker = scene.cast.outsider();
  const job = scene.random.pick(["offsite-copy", "vault-sync", "cold-backup"]);
  const id = hex(scene.random, 8);
  scene.note(
    server,
    `Runs ${job} each quarter: ${vendor.domain} then copies a bucket with its application's key.`,
  );
  scene.root(-17, `cron started ${job} on ${server.name}.`);
  const process = act.runScheduled(
    scene,
    server,
    DEPLOY,
    `python3 /opt/jobs/${job}.py --bucket ${stage.bucket}`,
  );
  scene.root(
    -16,
    `It ordered a copy from ${vendor.domain}, which named ${worker.ip} as its worker.`,
  );
  act.connect(scene, process, vendor);
  act.syslog(
    scene,
    server,
    job,
    `order ${id} accepted: source=${stage.bucket} worker=${worker.ip}`,
  );
  const bytes = readAll(scene, stage, worker);
  scene.fact(10, "The finished order held as many bytes as were read.");
  act.syslog(scene, server, job, `order ${id} finished: bytes=${bytes} checksums=ok`);
}

function mistypeFolder(scene: Scene, stage: Stage): void {
  const server = scene.cast.one(scene.company.linuxServers);
  const admin = scene.cast.one(scene.company.admins);
  const job = scene.random.pick(["bucket-mirror", "report-feed", "index-loader"]);
  const settings = `/etc/${job}/settings.ini`;
  const wrong = `/srv/${scene.random.pick(["mirorr", "miror", "mirror_"])}`;
  scene.note(server, `Runs ${job} hourly, which fetches a bucket's new files into /srv/mirror.`);
  scene.aside(-52);
  const shell = act.logOn(scene, { user: admin, from: admin.workstation, to: server, via: "ssh" });
  scene.root(-48, `${admin.name} edited the settings of ${job} on ${server.name}.`);
  const editor = act.sudo(scene, shell, `vi ${settings}`);
  scene.wait(scene.random.int(40, 200));
  act.editSettings(scene, editor, settings);
  scene.root(
    -3.6,
    "The next run had a mistyped folder, found it empty, and so began from nothing.",
  );
  const process = act.runScheduled(scene, server, DEPLOY, `bash /opt/jobs/${job}.sh`);
  act.syslog(scene, server, job, `${settings} changed: target=${wrong} holds 0 files, creating it`);
  const bytes = syncTo(scene, stage, process, wrong);
  scene.fact(2, "The files stayed on the server, and nearly filled its disk.");
  act.syslog(
    scene,
    server,
    job,
    `fetched ${bytes} bytes into ${wrong}; /srv is ${scene.random.int(93, 99)}% full`,
  );
  scene.fact(31, `${admin.name} mended the setting and removed the second copy.`);
  act.sudo(scene, shell, `sed -i s,${wrong},/srv/mirror, ${settings}`);
  act.sudo(scene, shell, `rm -r ${wrong}`);
}

function rebuildByHand(scene: Scene, stage: Stage): void {
  const server = scene.cast.one(scene.company.linuxServers);
  const developer = scene.cast.one(scene.company.developers);
  const index = scene.random.pick(["search-index", "report-cache", "warehouse"]);
  const folder = `/var/tmp/${index}`;
  scene.note(
    developer,
    "On call for the data pipelines, and may run them by hand with an application's key.",
  );
  scene.root(
    -70,
    `The ${index} on ${server.name} broke, and had to be built again from the bucket.`,
  );
  act.syslog(
    scene,
    server,
    index,
    `segment checksum mismatch: rebuild from ${stage.bucket} required`,
  );
  scene.root(-12, `${developer.name} logged on to it from their own keyboard.`);
  act.unlock(scene, developer);
  scene.wait(scene.random.int(40, 200));
  const shell = act.logOn(scene, {
    user: developer,
    from: developer.workstation,
    to: server,
    via: "ssh",
  });
  const bytes = syncTo(scene, stage, shell, folder);
  scene.fact(4, `They built the ${index} again on the same server, and deleted the copy.`);
  act.run(scene, shell, `/opt/jobs/${index} rebuild --from ${folder}`);
  scene.wait(scene.random.int(600, 1200));
  act.syslog(scene, server, index, `rebuild finished: read ${bytes} bytes, status=healthy`);
  scene.wait(scene.random.int(30, 200));
  act.run(scene, shell, `rm -r ${folder}`);
}

export const bucketBulkRead: Scenario<Stage> = {
  name: "bucket_bulk_read",
  incidentType: "data_exfiltration",
  stage: (cast) => ({
    account: cast.one(cast.company.cloudAccounts),
    bucket: cast.one(cast.company.buckets),
  }),
  alert: ({ account, bucket }) => ({
    title: "Unusual volume read from a storage bucket",
    description: `${account.name} listed the bucket ${bucket} and downloaded over a gigabyte from it within minutes, far above its daily volume.`,
    severity: "medium",
    user: account,
  }),
  attacks: [
    { category: "leaked_secret", play: withLeakedKey },
    { category: "exploited_service", play: throughWebServer },
    { category: "malicious_insider", play: beforeLeaving },
  ],
  innocents: [
    { category: "scheduled_automation", play: backUpOffSite },
    { category: "misconfiguration", play: mistypeFolder },
    { category: "user_activity", play: rebuildByHand },
  ],
};
