import * as act from "../../../world/activities/index.js";
import type { Person, Process } from "../../../world/model.js";
import { settleIn } from "../kit/agents.js";
import { productName } from "../kit/chores.js";
import type { Foothold } from "../kit/parts.js";
import type { StoryScene } from "../kit/story.js";

function runFromDrive(scene: StoryScene, person: Person): Process {
  act.plugInDrive(scene, person.workstation);
  scene.wait(scene.random.int(20, 200));
  return act.run(scene, act.desktop(scene, person), `E:\\${productName(scene.random)}Viewer.exe`);
}

export const removableDrive: Foothold = {
  name: "removable_drive",
  category: "removable_media",
  canBeExercise: true,
  play(scene, stage) {
    const text = `${stage.person.name} ran a program from a removable drive, which installed an agent.`;
    scene.root(-stage.dwell, text, "T1091", "T1204.002");
    return settleIn(scene, stage, runFromDrive(scene, stage.person));
  },
  nearMiss(scene, person) {
    const viewer = runFromDrive(scene, person);
    act.readFile(scene, viewer, `E:\\Scans\\${scene.random.int(1000, 9999)}.tif`);
    scene.wait(scene.random.int(60, 300));
    act.exit(scene, viewer);
  },
};
