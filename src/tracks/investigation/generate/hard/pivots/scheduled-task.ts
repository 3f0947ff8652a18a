import * as act from "../../../world/activities/index.js";
import { productName } from "../kit/chores.js";
import type { Pivot } from "../kit/parts.js";
import { openShare, openShell } from "../kit/sessions.js";

const DELAY = 50;

/** The shell starts later and in a new session, so only the task's command ties it to the logon. */
export const scheduledTask: Pivot = {
  name: "creating a scheduled task",
  techniques: ["T1021.002", "T1053.005"],
  target: "windowsServers",
  runsAs: "user",
  isSession: false,
  delay: DELAY,
  cross(scene, move) {
    const name = productName(scene.random);
    const command = `cmd.exe /c C:\\ProgramData\\${name}.cmd`;
    const session = openShare(scene, move);
    act.useShare(scene, session, "C$", `ProgramData\\${name}.cmd`, "write");
    act.createTask(scene, session, name, command);
    scene.alsoUses("T1570");
    scene.wait(scene.random.int(DELAY / 2, DELAY) * 60);
    return openShell(scene, act.runScheduled(scene, move.to, move.user, command), move);
  },
};
