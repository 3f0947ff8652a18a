import * as act from "../../../world/activities/index.js";
import type { Objective } from "../kit/parts.js";

export const memoryDump: Objective = {
  name: "memory_dump",
  incidentType: "credential_access",
  work: "Capture a memory dump of the authentication service for a support case.",
  play(scene, worker) {
    scene.fact(2, `It dumped the memory of LSASS on ${worker.host.name}.`, "T1003.001");
    const dump = `C:\\Windows\\Temp\\${scene.random.int(1000, 99_999)}.dmp`;
    const tool = act.run(scene, worker, `procdump64.exe -ma lsass.exe ${dump}`);
    act.openProcess(scene, tool, "lsass.exe");
    act.writeFile(scene, tool, dump);
  },
};
