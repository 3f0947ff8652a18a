import * as act from "../../../world/activities/index.js";
import { DAY, HOUR, MINUTE } from "../../../world/time.js";
import { shellAtDesk } from "../kit/desk-work.js";
import type { Foothold } from "../kit/parts.js";

/** An operator does work that was refused them, and hides it. */
export const insider: Foothold = {
  name: "insider",
  category: "malicious_insider",
  canBeExercise: false,
  isOffTicket: true,
  play(scene, stage) {
    const { person, objective, start, end } = stage;
    const { world, story } = scene;
    const shell = shellAtDesk(scene, stage);
    scene.compromised(person);
    story.debatable.add(person.workstation);
    world.addTicket(objective.work, [person], { start: start - DAY, end: end + HOUR }, "rejected");
    // Any other session of theirs on a server would count as the intruder's.
    world.conflicts.push(({ event }) => {
      const isToServer = event.dst_ip?.startsWith("10.10.") ?? false;
      return isToServer && event.host === person.workstation.name;
    });

    const text = `${person.name} erased their shell history and security log.`;
    scene.fact((end - start) / MINUTE - 2, text, "T1685.005");
    scene.alsoUses("T1070", "T1070.003", "T1070.004");
    const folder = `C:\\Users\\${person.name}\\AppData\\Roaming\\Microsoft\\Windows\\PowerShell\\PSReadLine`;
    act.deleteFile(scene, shell, `${folder}\\ConsoleHost_history.txt`);
    act.clearSecurityLog(scene, act.run(scene, shell, "wevtutil.exe cl Security"));
    return shell;
  },
};
