import { MINUTE } from "../../../world/time.js";
import type { Context } from "../kit/parts.js";
import { visit } from "../pivots/visit.js";

/**
 * While an agent on their workstation is in use, its owner works on other servers from the same
 * one.
 */
export const ownerAtWork: Context = {
  name: "owner_at_work",
  chance: 0.7,
  play(story, { stage, story: chainStory }) {
    const { person, first } = stage;
    if (!chainStory.controlled().has(person.workstation)) return;
    const { world, random } = story;
    visit(story, {
      person,
      host: random.pick(world.spareServers()),
      account: random.pick([person, ...world.cast.free(world.company.sharedAccounts).slice(0, 1)]),
      at: first.at + random.int(-10 * MINUTE, 40 * MINUTE),
      minutes: random.int(40, 90),
    });
  },
};
