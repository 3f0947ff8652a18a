import * as act from "../../../world/activities/index.js";
import { productName } from "../kit/chores.js";
import type { Pivot } from "../kit/parts.js";
import { openSession, openShell } from "../kit/sessions.js";

export const service: Pivot = {
  name: "installing a service",
  techniques: ["T1021.002", "T1569.002"],
  target: "windowsServers",
  runsAs: "system",
  isSession: false,
  cross(scene, move) {
    const name = `${productName(scene.random)}Svc`;
    const session = openSession(scene, { ...move, via: "smb" }, move.until);
    act.useShare(scene, session, "ADMIN$", `${name}.exe`, "write");
    scene.alsoUses("T1543.003", "T1570");
    return openShell(
      scene,
      act.installService(scene, session, name, `C:\\Windows\\${name}.exe`),
      move,
    );
  },
};
