import { MINUTE } from "../../../world/time.js";
import { FOOTHOLDS } from "../footholds/index.js";
import type { Context } from "../kit/parts.js";

/**
 * Harmless downloads, macros and the like happen on the first workstation, nearer in time than the
 * real cause.
 */
export const nearMisses: Context = {
  name: "near_misses",
  chance: 0.9,
  play(story, { stage, firstShell }) {
    if (firstShell.host !== stage.person.workstation) return;
    const others = story.random.shuffled(FOOTHOLDS.filter((foothold) => foothold.nearMiss));
    for (const { name, nearMiss } of others.slice(0, 2)) {
      const scene = story.scene(name, stage.start - story.random.int(15 * MINUTE, 42 * MINUTE));
      scene.aside(0);
      nearMiss?.(scene, stage.person);
    }
  },
};
