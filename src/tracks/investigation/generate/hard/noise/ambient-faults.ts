import type { Host } from "../../../world/model.js";
import { DAY, HOUR } from "../../../world/time.js";
import { removeSensor } from "../breaks/no-sensor.js";
import { skewClock } from "../breaks/skewed-clock.js";
import { LOG_DAYS } from "../kit/company.js";
import { loseLogs } from "../kit/outages.js";
import type { Story } from "../kit/story.js";

const FAULTS = [removeSensor, removeSensor, skewClock, skewClock];
const OUTAGES = 4;

/**
 * Servers outside every story have the same faults, so a fault doesn't mark a route. They are
 * dealt, so that no intruder's failed logon goes unlogged on one. Returns them.
 */
export function addAmbientFaults(story: Story): Host[] {
  const { world, random } = story;
  const servers = Array.from({ length: FAULTS.length + OUTAGES }, () =>
    world.cast.one(world.company.windowsServers),
  );
  for (const [index, host] of servers.entries()) {
    const day = world.company.day + random.int(0, LOG_DAYS - 1) * DAY;
    const start = day + random.int(8 * HOUR, 18 * HOUR);
    const fault = FAULTS[index];
    if (fault) fault(story, host);
    else loseLogs(story, host, { start, end: start + random.int(HOUR / 3, HOUR) });
  }
  return servers;
}
