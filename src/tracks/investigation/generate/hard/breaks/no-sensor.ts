import type { Host } from "../../../world/model.js";
import { MINUTE } from "../../../world/time.js";
import { isLoggedBy } from "../kit/outages.js";
import type { Break, Stop } from "../kit/parts.js";
import type { Story } from "../kit/story.js";
import { visit } from "../pivots/visit.js";

/** The inventory doesn't always know. */
export function removeSensor(story: Story, host: Host): void {
  story.world.losses.push((entry) => isLoggedBy(entry, host.name));
  const scene = story.scene(`sensor of ${host.name}`, story.world.company.day);
  if (scene.random.chance(0.6)) scene.note(host, "Sends no logs of its own.");
}

/**
 * Whether the network sensor and the domain controller alone show who came to a stop, and for how
 * long.
 */
export function showsOnNetwork({ host, pivot, next }: Stop, previous: Stop | undefined): boolean {
  const isBetweenWindowsHosts = host.os === "windows" && previous?.host.os === "windows";
  // Two such hosts in a row would leave too little to go on.
  return isBetweenWindowsHosts && pivot.isSession && next.length > 0 && !previous.break?.hidesHost;
}

/**
 * The host logs nothing. Of the sessions that Zeek saw come in, only the actor's was open when it
 * moved on.
 */
export const noSensor: Break = {
  name: "no_sensor",
  fits: showsOnNetwork,
  hidesHost: true,
  play(story, { host, account, pivot, at, until }) {
    removeSensor(story, host);
    story.world.keepQuiet(host, { start: at, end: until });
    const starts = { before: at - 55 * MINUTE, after: until + 15 * MINUTE };
    for (const [side, start] of Object.entries(starts)) {
      const plan = { host, account, pivot, at: start, minutes: 45, goesOn: true };
      visit(story.another(`${side} on ${host.name}`), plan);
    }
  },
};
