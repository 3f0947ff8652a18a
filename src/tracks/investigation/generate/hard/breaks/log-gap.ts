import { MINUTE } from "../../../world/time.js";
import { loseLogs } from "../kit/outages.js";
import type { Break } from "../kit/parts.js";
import { visit } from "../pivots/visit.js";
import { showsOnNetwork } from "./no-sensor.js";

/**
 * The logon falls in a gap, so the last one that the host shows is someone else's. Zeek saw the
 * right one.
 */
export const logGap: Break = {
  name: "log_gap",
  fits: showsOnNetwork,
  play(story, { host, account, pivot, at }) {
    const outage = story.another(`gap on ${host.name}`);
    const { random } = outage;
    const gap = {
      start: at - random.int(15 * MINUTE, 40 * MINUTE),
      end: at + random.int(8 * MINUTE, 20 * MINUTE),
    };
    loseLogs(outage, host, gap);
    story.world.keepQuiet(host, gap);
    visit(outage, { host, account, pivot, at: gap.start - 50 * MINUTE, minutes: 45, goesOn: true });
  },
};
