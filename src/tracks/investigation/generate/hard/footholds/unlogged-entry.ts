import { HOUR, MINUTE } from "../../../world/time.js";
import { agentPath, shellFromAgent } from "../kit/agents.js";
import { loseLogs } from "../kit/outages.js";
import type { Foothold } from "../kit/parts.js";

/** The agent first shows after a gap in the workstation's logs, which no other source fills. */
export const unloggedEntry: Foothold = {
  name: "unlogged_entry",
  category: "undetermined",
  canBeExercise: false,
  play(scene, stage) {
    const { person, start, dwell } = stage;
    const gap = { start: start - dwell * MINUTE - HOUR, end: start - dwell * MINUTE };
    loseLogs(scene.story, person.workstation, gap);
    // A mail or a download in the gap would look like the answer.
    scene.world.keepAway(person, { start: scene.company.day, end: gap.end });
    const shell = shellFromAgent(scene, stage, agentPath(scene, person), scene.cast.outsider());
    for (const step of scene.steps) step.kind = "root";
    const outage = scene.story.entries();
    scene.story.otherRootProofs.push((entry) => outage.includes(entry));
    return shell;
  },
};
