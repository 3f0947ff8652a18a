import * as act from "../../../world/activities/index.js";
import type { Handoff } from "../kit/parts.js";
import { openShell } from "../kit/sessions.js";

/**
 * The actor goes on from a grandchild of their shell, so a search for the shell's id misses the
 * move.
 */
export const childShell: Handoff = {
  isHostile: false,
  play(scene, { shell, until }) {
    scene.aside(0);
    return openShell(scene, act.run(scene, shell, "cmd.exe /q"), { until });
  },
};
