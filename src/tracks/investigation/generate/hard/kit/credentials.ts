import * as act from "../../../world/activities/index.js";
import type { Account, Process } from "../../../world/model.js";
import type { StoryScene } from "./story.js";

const FOLDERS = {
  windows: ["C:\\ProgramData\\Deploy", "C:\\Tools\\conf", "C:\\ProgramData\\IT\\Runbooks"],
  linux: ["/opt/deploy", "/etc/connector", "/srv/app/conf"],
};
const FILES = ["credential.xml", "secret.json", "login.ini"];

/** Gets an account's password from the vault or from a file, as operators and intruders both do. */
export function takeCredential(
  scene: StoryScene,
  minutes: number,
  shell: Process,
  account: Account,
): void {
  const { vault, sharedAccounts } = scene.world.company;
  const { host, user } = shell;
  scene.story.held.add(account);
  if (sharedAccounts.includes(account) && user.kind !== "built_in") {
    scene.fact(
      minutes,
      `${user.name} took the password of ${account.name} from the vault, on ${host.name}.`,
      "T1555.005",
    );
    scene.alsoUses("T1555", "T1555.006", "T1552");
    act.connect(scene, shell, vault, { port: 8200 });
    const text = `checkout account=${account.name} requester=${user.name} client=${host.ip} result=granted`;
    act.syslog(scene, vault, "vault", text, { user: user.name, src: host.ip, dst: vault.ip });
    return;
  }
  scene.fact(
    minutes,
    `The password of ${account.name} was read from a file on ${host.name}.`,
    "T1552.001",
  );
  const parts = [scene.random.pick(FOLDERS[host.os]), account.name, scene.random.pick(FILES)];
  act.readFile(scene, shell, parts.join(host.os === "windows" ? "\\" : "/"));
}
