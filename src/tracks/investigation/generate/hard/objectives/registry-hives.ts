import * as act from "../../../world/activities/index.js";
import type { Objective } from "../kit/parts.js";

export const registryHives: Objective = {
  name: "registry_hives",
  incidentType: "credential_access",
  work: "Save copies of the registry hives, SAM included, before the upgrade.",
  play(scene, worker) {
    scene.fact(2, `It saved the SAM and SYSTEM hives of ${worker.host.name}.`, "T1003.002");
    scene.alsoUses("T1003.004", "T1074.001");
    for (const hive of ["SAM", "SYSTEM"]) {
      const copy = `C:\\Windows\\Temp\\${hive.toLowerCase()}.hiv`;
      act.writeFile(scene, act.run(scene, worker, `reg.exe save HKLM\\${hive} ${copy}`), copy);
      scene.wait(scene.random.int(2, 9));
    }
  },
};
