import * as act from "../../../world/activities/index.js";
import type { Objective } from "../kit/parts.js";

const FILES = ["ledger.mdf", "orders.bak", "archive.pst", "exports.zip", "scans.tar", "index.db"];

export const encryption: Objective = {
  name: "encryption",
  incidentType: "ransomware",
  work: "Encrypt retired data in place, and remove the snapshots that hold plain copies.",
  play(scene, worker) {
    scene.fact(
      2,
      `It deleted the snapshots of ${worker.host.name} and encrypted its data.`,
      "T1490",
      "T1486",
    );
    scene.alsoUses("T1485", "T1070.004");
    act.run(scene, worker, "vssadmin.exe delete shadows /for=D: /quiet");
    for (const file of scene.random.shuffled(FILES).slice(0, 4)) {
      scene.wait(scene.random.int(5, 50));
      act.writeFile(scene, worker, `D:\\Data\\${file}.enc`);
      act.deleteFile(scene, worker, `D:\\Data\\${file}`);
    }
  },
};
