import { HOUR, MINUTE } from "../../../world/time.js";
import { agentPath, shellFromAgent, startAgent } from "../kit/agents.js";
import type { Foothold } from "../kit/parts.js";

/** The agent was installed before the logs begin, so nothing shows how it came. */
export const earlierImplant: Foothold = {
  name: "earlier_implant",
  category: "undetermined",
  canBeExercise: false,
  play(scene, stage) {
    const { person, start } = stage;
    const server = scene.cast.outsider();
    const path = agentPath(scene, person);
    const firstRun = scene.company.day + scene.random.between(0.1, 1) * HOUR;
    scene.root(
      (firstRun - start) / MINUTE,
      `${path} was calling ${server.domain} when the logs begin.`,
    );
    startAgent(scene, person, path, server, start - HOUR);
    const shell = shellFromAgent(scene, stage, path, server);
    scene.story.otherRootProofs.push((entry) => scene.entries.includes(entry));
    return shell;
  },
};
