import * as act from "../../../world/activities/index.js";
import type { Process } from "../../../world/model.js";
import { midnightOf } from "../../../world/time.js";
import type { Stage } from "./parts.js";
import { openShell } from "./sessions.js";
import type { StoryScene } from "./story.js";
import { isWithin } from "./world.js";

/** The stage's person opens a shell at their own keyboard. */
export function shellAtDesk(scene: StoryScene, { person, start, end }: Stage): Process {
  const { workstation } = person;
  scene.root(
    -scene.random.int(2, 15),
    `${person.name} opened a shell at the keyboard of ${workstation.name}.`,
  );
  const thatDay = { start: midnightOf(start), end: start };
  scene.story.otherRootProofs.push(({ time, event }) => {
    const isUnlock = event.host === workstation.name && event.fields.LogonType === 7;
    return isUnlock && isWithin(time, thatDay);
  });
  return openShell(scene, act.unlock(scene, person), { until: end });
}
