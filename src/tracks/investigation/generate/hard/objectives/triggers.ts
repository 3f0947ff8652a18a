import * as act from "../../../world/activities/index.js";
import type { Process } from "../../../world/model.js";
import { productName } from "../kit/chores.js";
import type { Trigger } from "../kit/parts.js";
import type { StoryScene } from "../kit/story.js";

export const TRIGGERS: Trigger[] = [
  {
    title: "PowerShell ran a script from a temporary folder",
    techniques: ["T1059.001"],
    file: (name) => `C:\\Windows\\Temp\\${name}.ps1`,
    commandLine: (file) => `powershell.exe -NoProfile -ExecutionPolicy Bypass -File ${file}`,
  },
  {
    title: "A program ran on a server for the first time",
    techniques: [],
    file: (name) => `C:\\ProgramData\\${name}\\${name.toLowerCase()}.exe`,
    commandLine: (file) => `${file} /quiet`,
  },
  {
    title: "Rundll32 loaded a library from a writable folder",
    techniques: ["T1218.011"],
    file: (name) => `C:\\Users\\Public\\${name.toLowerCase()}.dll`,
    commandLine: (file) => `rundll32.exe ${file},Start`,
  },
  {
    title: "MSBuild ran on a server that builds nothing",
    techniques: ["T1127.001"],
    file: (name) => `C:\\Windows\\Temp\\${name}.proj`,
    commandLine: (file) =>
      `C:\\Windows\\Microsoft.NET\\Framework64\\v4.0.30319\\MSBuild.exe ${file}`,
  },
];

/** Starts the program at the scene's minute 0, and has the host's sensor report it. */
export function setOff(scene: StoryScene, shell: Process, trigger: Trigger): Process {
  const file = trigger.file(productName(scene.random));
  scene.aside(-scene.random.between(0.5, 3));
  act.writeFile(scene, shell, file);
  scene.alerted(0, ...trigger.techniques);
  const worker = act.run(scene, shell, trigger.commandLine(file));
  act.raiseHostAlert(scene, shell.host, {
    level: 10,
    description: `${trigger.title}.`,
    user: shell.user.name,
    data: { commandLine: worker.commandLine },
  });
  return worker;
}
