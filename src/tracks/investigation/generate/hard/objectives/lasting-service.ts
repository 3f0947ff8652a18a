import * as act from "../../../world/activities/index.js";
import { productName } from "../kit/chores.js";
import type { Objective } from "../kit/parts.js";

export const lastingService: Objective = {
  name: "lasting_service",
  incidentType: "persistence",
  work: "Install a management agent as a service that starts with Windows.",
  play(scene, worker) {
    const name = productName(scene.random);
    const program = `C:\\ProgramData\\${name}\\${name.toLowerCase()}mon.exe`;
    scene.fact(2, `It installed the service ${name} on ${worker.host.name}.`, "T1543.003");
    scene.alsoUses("T1569.002", "T1112", "T1036.004");
    act.writeFile(scene, worker, program);
    act.installService(scene, worker, name, program);
    const startType = `HKLM\\SYSTEM\\CurrentControlSet\\Services\\${name}\\Start`;
    act.setRegistry(scene, worker, startType, "DWORD (0x00000002)");
  },
};
