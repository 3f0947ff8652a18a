import * as act from "../../../world/activities/index.js";
import type { Pivot } from "../kit/parts.js";
import { openSession } from "../kit/sessions.js";

export const ssh: Pivot = {
  name: "SSH",
  techniques: ["T1021.004"],
  target: "linuxServers",
  runsAs: "user",
  isSession: true,
  cross(scene, move) {
    const program = move.from.host.os === "windows" ? "ssh.exe" : "ssh";
    const from = act.run(scene, move.from, `${program} ${move.user.name}@${move.to.ip}`);
    scene.wait(scene.random.int(1, 8));
    return openSession(scene, { ...move, from, via: "ssh" }, move.until);
  },
};
