import * as act from "../../../world/activities/index.js";
import type { Pivot } from "../kit/parts.js";
import { openSession, openShell } from "../kit/sessions.js";

export const remoteDesktop: Pivot = {
  name: "remote desktop",
  techniques: ["T1021.001"],
  target: "windowsServers",
  runsAs: "user",
  isSession: true,
  needsDesktop: true,
  cross(scene, move) {
    const isWindows = move.from.host.os === "windows";
    const from = act.run(scene, move.from, isWindows ? "mstsc.exe" : "xfreerdp /from-stdin");
    scene.wait(scene.random.int(8, 50));
    return openShell(scene, openSession(scene, { ...move, from, via: "rdp" }, move.until), move);
  },
};

export const jumpHost: Pivot = { ...remoteDesktop, target: "jumpHosts" };
