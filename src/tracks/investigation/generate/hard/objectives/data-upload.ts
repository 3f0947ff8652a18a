import * as act from "../../../world/activities/index.js";
import type { Objective } from "../kit/parts.js";

export const dataUpload: Objective = {
  name: "data_upload",
  incidentType: "data_exfiltration",
  work: "Archive the application's data and send it out through Parcelbox.",
  play(scene, worker) {
    const { transferSite } = scene.world.company;
    const text = `It archived the data of ${worker.host.name} and uploaded it to ${transferSite.domain}.`;
    scene.fact(2, text, "T1560.001", "T1567.002");
    scene.alsoUses("T1005", "T1074.001", "T1041", "T1048", "T1119");
    scene.story.debatable.add(transferSite);
    const archive = `C:\\Windows\\Temp\\${scene.random.int(1000, 99_999)}.7z`;
    act.writeFile(scene, act.run(scene, worker, `7z.exe a -mx1 ${archive} D:\\Data`), archive);
    scene.wait(scene.random.int(60, 240));
    act.connect(scene, worker, transferSite, { sent: scene.random.int(2e8, 2e9) });
  },
};
