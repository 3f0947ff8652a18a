import type { Context } from "../kit/parts.js";

/**
 * The inventory calls servers retired that are in use, and gives workstations to their former
 * owners.
 */
export const staleInventory: Context = {
  name: "stale_inventory",
  chance: 0.6,
  play(story, { stage }) {
    const { world, random } = story;
    const scene = story.scene("notes", stage.start);
    for (const host of [stage.first.host, random.pick(world.spareServers())]) {
      scene.note(host, "Marked for retirement last quarter.");
    }
    const formerOwner = random.pick(world.company.staff);
    for (const { workstation } of [stage.person, random.pick(world.company.people)]) {
      workstation.owner = formerOwner.name;
    }
  },
};
