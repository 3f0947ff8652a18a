import type { Pivot } from "../kit/parts.js";
import { openSession, openShell } from "../kit/sessions.js";

export const winrm: Pivot = {
  name: "WinRM",
  techniques: ["T1021.006"],
  target: "windowsServers",
  runsAs: "user",
  isSession: true,
  cross: (scene, move) =>
    openShell(scene, openSession(scene, { ...move, via: "winrm" }, move.until), move),
};
