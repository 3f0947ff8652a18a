import * as act from "../../../world/activities/index.js";
import type { Person, Process } from "../../../world/model.js";
import { settleIn } from "../kit/agents.js";
import { productName } from "../kit/chores.js";
import type { Foothold } from "../kit/parts.js";
import type { StoryScene } from "../kit/story.js";

function runInstallScript(scene: StoryScene, person: Person): Process {
  const name = `${productName(scene.random).toLowerCase()}-${scene.random.pick(["utils", "core", "cli"])}`;
  const npm = act.run(
    scene,
    act.desktop(scene, person, "powershell.exe"),
    "node.exe npm-cli.js update",
  );
  act.connect(scene, npm, scene.company.packageSite);
  scene.wait(scene.random.int(10, 90));
  return act.run(scene, npm, `node.exe node_modules\\${name}\\postinstall.js`);
}

export const tamperedPackage: Foothold = {
  name: "tampered_package",
  category: "supply_chain",
  canBeExercise: false,
  play(scene, stage) {
    const text = `${stage.person.name} updated a package, whose install script installed an agent.`;
    scene.root(-stage.dwell, text, "T1195.001");
    scene.alsoUses("T1195.002", "T1059.007");
    return settleIn(scene, stage, runInstallScript(scene, stage.person));
  },
  nearMiss(scene, person) {
    const script = runInstallScript(scene, person);
    act.connect(scene, script, scene.company.packageSite, { received: scene.random.int(4e5, 5e6) });
    act.writeFile(
      scene,
      script,
      `C:\\Users\\${person.name}\\src\\node_modules\\.bin\\${productName(scene.random)}.exe`,
    );
    act.exit(scene, script);
  },
};
