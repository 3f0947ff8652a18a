import * as act from "../../../world/activities/index.js";
import type { Host } from "../../../world/model.js";
import type { Entry } from "../../../world/recorder.js";
import { SECOND } from "../../../world/time.js";
import type { Story } from "./story.js";
import { isWithin, type Period } from "./world.js";

/** Whether the host itself wrote the event, rather than a sensor on the network. */
export function isLoggedBy({ event }: Entry, hostName: string): boolean {
  return event.host === hostName && event.source !== "zeek" && event.source !== "suricata";
}

/** A host's logs are lost for a time. The log manager notes when that began and ended. */
export function loseLogs(story: Story, host: Host, period: Period): void {
  story.world.losses.push((entry) => isLoggedBy(entry, host.name) && isWithin(entry.time, period));
  const scene = story.scene(`outage of ${host.name}`, period.start);
  const note = (id: number, description: string) => (): void =>
    act.raiseHostAlert(scene, host, { id, level: 3, description, groups: ["ossec"] });
  scene.aside(0);
  scene.at(period.start - 2 * SECOND, note(506, "Wazuh agent stopped."));
  scene.at(period.end + SECOND, note(503, "Wazuh agent started."));
}
