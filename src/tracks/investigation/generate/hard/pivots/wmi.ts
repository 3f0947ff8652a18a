import type { Pivot } from "../kit/parts.js";
import { openSession, openShell } from "../kit/sessions.js";

export const wmi: Pivot = {
  name: "WMI",
  techniques: ["T1047"],
  target: "windowsServers",
  runsAs: "user",
  isSession: true,
  cross(scene, move) {
    scene.alsoUses("T1021.003");
    return openShell(scene, openSession(scene, { ...move, via: "wmi" }, move.until), move);
  },
};
