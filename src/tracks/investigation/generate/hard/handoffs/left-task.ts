import * as act from "../../../world/activities/index.js";
import { SYSTEM } from "../../../world/model.js";
import { MINUTE } from "../../../world/time.js";
import { productName } from "../kit/chores.js";
import type { Handoff } from "../kit/parts.js";
import { openShell } from "../kit/sessions.js";

/**
 * The actor leaves a task behind, and goes on later from its shell, under another process and logon
 * id.
 */
export const leftTask: Handoff = {
  isHostile: false,
  play(scene, { shell, since, until }) {
    const name = productName(scene.random);
    const script = `C:\\ProgramData\\${name}.cmd`;
    const text = `A task that was left on ${shell.host.name} opened a shell as SYSTEM.`;
    scene.fact((since - scene.zero) / MINUTE, text, "T1053.005");
    act.writeFile(scene, shell, script);
    act.createTask(scene, shell, name, `cmd.exe /c ${script}`);
    scene.now = Math.max(scene.now, scene.zero);
    return openShell(scene, act.runScheduled(scene, shell.host, SYSTEM, `cmd.exe /c ${script}`), {
      until,
    });
  },
};
