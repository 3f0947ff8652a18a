import { DAY, HOUR } from "../../world/time.js";
import { removeSensor } from "../breaks/no-sensor.js";
import { skewClock } from "../breaks/skewed-clock.js";
import { LOG_DAYS } from "../kit/company.js";
import { loseLogs } from "../kit/outages.js";
import type { Story } from "../kit/story.js";

const FAULTS = [removeSensor, removeSensor, skewClock, skewClock];
const OUTAGES = 4;

/** Servers outside every story have the same faults, so a fault doesn't mark a route. */
export function addAmbientFaults(story: Story): void {
  const { world, random } = story;
  const servers = random.shuffled(world.spareServers()).slice(0, FAULTS.length + OUTAGES);
  for (const [index, host] of servers.entries()) {
    const day = world.company.day + random.int(0, LOG_DAYS - 1) * DAY;
    const start = day + random.int(8 * HOUR, 18 * HOUR);
    const fault = FAULTS[index];
    if (fault) fault(story, host);
    else loseLogs(story, host, { start, end: start + random.int(HOUR / 3, HOUR) });
  }
}
