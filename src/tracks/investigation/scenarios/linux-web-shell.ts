import * as act from "../world/activities/index.js";
import { hex } from "../world/identifiers.js";
import { DEPLOY, type Host, type Outsider, type Process, WWW_DATA } from "../world/model.js";
import { byStolenPassword } from "./kit/footholds.js";
import type { Scenario } from "./kit/scenario.js";
import type { Scene } from "./kit/scene.js";

interface Stage {
  server: Host;
  uri: string;
}

const FOLDERS = ["assets", "cache", "includes", "media", "modules", "storage"];
const SCRIPTS = ["status", "info", "check", "loader", "health", "sysinfo", "ping"];
const AGENTS = ["curl/8.5.0", "python-requests/2.32.3", "Go-http-client/1.1"];
const FIRST_COMMANDS = ["uname -a", "id", "df -h", "hostname", "ps aux"];

const pathOf = ({ uri }: Stage): string => `/var/www/html${uri}`;
const php = (scene: Scene, { server }: Stage): Process =>
  act.running(scene, server, "php-fpm", WWW_DATA);

/** A request to the script, and the command that it starts. */
function call(scene: Scene, stage: Stage, client: Host | Outsider, command: string): Process {
  const { server, uri } = stage;
  const isAtDesk = client.type === "host" && client.kind === "workstation";
  const agent = isAtDesk ? act.BROWSER : scene.company.random.fork("agent", client.ip).pick(AGENTS);
  const [sent, received] = [scene.random.int(20, 160), scene.random.int(60, 1800)];
  act.http(scene, client, server, { method: "POST", uri, agent, sent, received });
  return act.run(scene, php(scene, stage), `sh -c ${command}`);
}

function firstCall(scene: Scene, stage: Stage, client: Host | Outsider): string {
  const command = scene.random.pick(FIRST_COMMANDS);
  scene.alerted(0, "T1505.003", "T1059.004");
  const { commandLine } = call(scene, stage, client, command);
  act.raiseHostAlert(scene, stage.server, {
    level: 12,
    description: "The web server started a shell.",
    groups: ["local", "audit", "webshell"],
    user: WWW_DATA.name,
    data: { command: commandLine },
  });
  return command;
}

function readSettings(scene: Scene, stage: Stage, intruder: Outsider): void {
  const file = `/var/www/html/${scene.random.pick([".env", "config/database.php", "settings.local.php"])}`;
  firstCall(scene, stage, intruder);
  scene.fact(
    scene.random.int(3, 9),
    `${intruder.ip} read the site's passwords through the script.`,
    "T1552.001",
  );
  call(scene, stage, intruder, `cat ${file}`);
  scene.compromised(stage.server, intruder);
}

function copyFromDesk(scene: Scene, at: number, stage: Stage, shell: Process): Process {
  const { server, uri } = stage;
  const { user, host } = shell;
  scene.fact(at, `${user.name} logged on to ${server.name} from ${host.name}.`, "T1021.004");
  const ssh = act.run(scene, shell, `ssh.exe ${server.name}`);
  const session = act.logOn(scene, { user, from: ssh, to: server, via: "ssh" });
  scene.fact(at + 3, `That session wrote ${uri}.`, "T1505.003");
  act.writeFile(scene, act.run(scene, session, `tee ${pathOf(stage)}`), pathOf(stage));
  return session;
}

function startRelease(scene: Scene, { server }: Stage, runner: Host): Process {
  return act.runScheduled(scene, runner, DEPLOY, `bash /opt/ci/release.sh ${server.name}`);
}

function shipRelease(scene: Scene, at: number, stage: Stage, job: Process): Process {
  scene.fact(
    at,
    `The release job on ${job.host.name} copied ${stage.uri} to ${stage.server.name}.`,
  );
  const session = act.logOn(scene, { user: DEPLOY, from: job.host, to: stage.server, via: "ssh" });
  act.writeFile(
    scene,
    act.run(scene, session, "rsync --server -logDtpr . /var/www/html/"),
    pathOf(stage),
  );
  return session;
}

function uploadThroughForm(scene: Scene, stage: Stage): void {
  const { server, uri } = stage;
  const uploader = scene.cast.outsider({ leaning: "hostile" });
  const intruder = scene.cast.outsider({ leaning: "hostile" });
  const form = scene.random.pick([
    "/account/avatar.php",
    "/contact/attach.php",
    "/editor/filemanager/upload.php",
  ]);
  const at = -scene.random.int(50, 200);
  scene.root(
    at,
    `${uploader.ip} sent a PHP file through the form ${form} on ${server.name}.`,
    "T1190",
  );
  const flow = act.http(scene, uploader, server, {
    method: "POST",
    uri: form,
    sent: scene.random.int(900, 4000),
  });
  act.raiseIdsAlert(scene, flow, {
    signature: "WEB PHP tags in an upload",
    category: "Web Application Attack",
  });
  const uploadedAt = scene.now;
  scene.fact(at, `PHP saved the upload as ${uri}.`, "T1505.003");
  // Only their times tie the file to the request.
  scene.now = uploadedAt;
  act.writeFile(scene, php(scene, stage), pathOf(stage));
  readSettings(scene, stage, intruder);
  const dump = `${hex(scene.random, 6)}.sql`;
  scene.fact(15, "The intruder dumped the site's database into the web root.", "T1005");
  call(scene, stage, intruder, `mysqldump site -r /var/www/html/${dump}`);
  scene.fact(19, `${intruder.ip} downloaded the dump.`, "T1041");
  act.http(scene, intruder, server, { uri: `/${dump}`, received: scene.random.int(4e7, 3e8) });
  scene.compromised(uploader);
}

function arriveInPackage(scene: Scene, stage: Stage): void {
  const runner = scene.cast.one(scene.company.linuxServers);
  const intruder = scene.cast.outsider({ leaning: "hostile" });
  const name = scene.random.pick([
    "brightkit/image-resize",
    "formly/captcha-lite",
    "leafpress/sitemap-tools",
  ]);
  scene.aside(-70);
  const job = startRelease(scene, stage, runner);
  scene.root(
    -69,
    `The release job on ${runner.name} took a new version of the package ${name}.`,
    "T1195.001",
  );
  const composer = act.run(scene, job, "composer update --no-dev");
  act.syslog(
    scene,
    runner,
    "composer",
    `Upgrading ${name} (2.4.1 => 2.4.${scene.random.int(2, 5)})`,
  );
  scene.root(
    -68,
    `The package's installer fetched ${stage.uri} from ${intruder.domain} into the build.`,
    "T1105",
  );
  const installer = act.run(scene, composer, `php vendor/${name}/bin/post-install.php`);
  act.connect(scene, installer, intruder);
  act.writeFile(scene, installer, `/srv/build/${stage.server.name}${stage.uri}`);
  shipRelease(scene, -64, stage, job);
  readSettings(scene, stage, intruder);
  scene.compromised(runner);
}

function checkAfterRelease(scene: Scene, stage: Stage): void {
  const runner = scene.cast.one(scene.company.linuxServers);
  const { gitServer } = scene.company;
  scene.note(
    runner,
    "Releases the sites from Git. It checks each release with a script that it removes afterwards.",
  );
  scene.root(-6, `cron started the release job on ${runner.name}.`);
  const job = startRelease(scene, stage, runner);
  scene.root(-5, `The job took ${stage.uri} from the company's own repository.`);
  const git = act.run(scene, job, "git pull --ff-only");
  act.connect(scene, runner, gitServer);
  act.writeFile(scene, git, `/srv/build/${stage.server.name}${stage.uri}`);
  const session = shipRelease(scene, -1, stage, job);
  firstCall(scene, stage, runner);
  scene.fact(0.5, "The job removed the script, and logged a good release.");
  act.deleteFile(scene, act.run(scene, session, `rm ${pathOf(stage)}`), pathOf(stage));
  act.syslog(
    scene,
    runner,
    "release",
    `target=${stage.server.name} check=${stage.uri} result=passed`,
  );
}

function debugByHand(scene: Scene, stage: Stage): void {
  const developer = scene.cast.one(scene.company.developers);
  const page = scene.random.pick(["/export.php", "/thumbnail.php", "/invoice.php"]);
  scene.note(developer, "On call for the public sites.");
  scene.root(-34, `${developer.name} found that ${page} on ${stage.server.name} was failing.`);
  act.http(scene, developer.workstation, stage.server, { uri: page, status: 500, received: 177 });
  scene.root(-12, `${developer.name} began to look into it, at their own keyboard.`);
  const session = copyFromDesk(
    scene,
    -8,
    stage,
    act.run(scene, act.unlock(scene, developer), "powershell.exe"),
  );
  firstCall(scene, stage, developer.workstation);
  scene.fact(7, "They deleted the script and restarted PHP, and the page worked again.");
  act.deleteFile(scene, act.run(scene, session, `rm ${pathOf(stage)}`), pathOf(stage));
  act.sudo(scene, session, "systemctl restart php-fpm");
  scene.wait(scene.random.int(10, 60));
  act.http(scene, developer.workstation, stage.server, { uri: page });
}

function updatePlugin(scene: Scene, stage: Stage): void {
  const { server, uri } = stage;
  const vendor = scene.cast.outsider({
    leaning: "harmless",
    owner: "Maker of a site monitoring plugin",
  });
  const plugin = scene.random.pick(["site-monitor", "uptime-agent", "host-stats"]);
  const version = `3.${scene.random.int(1, 9)}.0`;
  scene.root(-28, `The plugin ${plugin} fetched its own signed update from ${vendor.domain}.`);
  act.connect(scene, php(scene, stage), vendor, { received: scene.random.int(4e5, 2e6) });
  act.syslog(
    scene,
    server,
    "php-fpm",
    `${plugin}: update ${version} from ${vendor.domain}, signature valid`,
  );
  scene.fact(-27.8, `The update added ${uri}.`);
  act.writeFile(scene, php(scene, stage), pathOf(stage));
  const command = firstCall(scene, stage, vendor);
  scene.fact(
    0.2,
    "The plugin logged the request as its maker's poll, and each later poll ran the same command.",
  );
  act.syslog(
    scene,
    server,
    "php-fpm",
    `${plugin}: answered a poll from ${vendor.ip} at ${uri}, next in 1800 s`,
  );
  for (let left = scene.burst(1, 3); left > 0; left--) {
    scene.wait(1800);
    call(scene, stage, vendor, command);
  }
}

export const linuxWebShell: Scenario<Stage> = {
  name: "linux_web_shell",
  incidentType: "persistence",
  stage: (cast) => ({
    server: cast.one(cast.company.webServers),
    uri: `/${cast.random.pick(FOLDERS)}/${cast.one(SCRIPTS)}.php`,
  }),
  alert: (stage) => ({
    title: "Possible web shell",
    description: `php-fpm on ${stage.server.name} started a shell as www-data while serving ${pathOf(stage)}, a file that was added today.`,
    severity: "high",
    host: stage.server,
  }),
  attacks: [
    { category: "exploited_service", play: uploadThroughForm },
    { category: "supply_chain", play: arriveInPackage },
    {
      category: "stolen_credentials",
      play(scene, stage) {
        const { shell, intruder } = byStolenPassword(
          scene,
          -75,
          scene.cast.one(scene.company.developers),
        );
        const session = copyFromDesk(scene, -45, stage, shell);
        scene.fact(-40, "The intruder gave the script an old file's date.", "T1070.006");
        act.run(scene, session, `touch -r /var/www/html/index.php ${pathOf(stage)}`);
        readSettings(scene, stage, intruder);
      },
    },
  ],
  innocents: [
    { category: "scheduled_automation", play: checkAfterRelease },
    { category: "user_activity", play: debugByHand },
    { category: "software_behaviour", play: updatePlugin },
  ],
};
