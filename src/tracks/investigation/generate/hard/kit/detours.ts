import * as act from "../../../world/activities/index.js";
import { documentName } from "../../../world/background/office-work.js";
import type { Account, Process } from "../../../world/model.js";
import { takeCredential } from "./credentials.js";
import { openShare } from "./sessions.js";
import type { StoryScene } from "./story.js";

/**
 * Something that an actor does on the way, which touches a host or an account without taking it
 * over.
 */
type Detour = (scene: StoryScene, shell: Process, user: Account) => void;

const failToLogOn: Detour = (scene, from, user) => {
  const to = scene.random.pick(scene.world.spareServers());
  scene.aside(0);
  const bytes = { sent: scene.random.int(900, 2000), received: scene.random.int(300, 900) };
  act.connect(scene, from, to, { port: 5985, ...bytes });
  act.failLogOn(scene, { user, from, to, via: "winrm" });
};

const probePorts: Detour = (scene, shell) => {
  scene.aside(0);
  scene.alsoUses("T1046");
  for (const to of scene.random.shuffled(scene.world.spareServers()).slice(0, 2)) {
    act.connect(scene, shell, to, { port: scene.random.pick([445, 3389, 5985]), refused: true });
  }
};

const SHARES = ["Reports", "Exports", "Data", "Logs", "Drop"];

const readShare: Detour = (scene, from, user) => {
  const to = scene.random.pick(scene.world.spareServers());
  scene.aside(0);
  scene.alsoUses("T1039", "T1021.002");
  const session = openShare(scene, { user, from, to });
  act.useShare(scene, session, scene.random.pick(SHARES), documentName(scene));
};

const takeUnusedCredential: Detour = (scene, shell) => {
  const { sharedAccounts, serviceAccounts } = scene.world.company;
  const account = scene.random.pick(scene.cast.free([...sharedAccounts, ...serviceAccounts]));
  takeCredential(scene, 0, shell, account);
};

export const DETOURS: Detour[] = [failToLogOn, probePorts, readShare, takeUnusedCredential];
