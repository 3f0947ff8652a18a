import { MINUTE } from "../../../world/time.js";
import type { Break } from "../kit/parts.js";
import { visit } from "../pivots/visit.js";
import { winrm } from "../pivots/winrm.js";

const MINUTES = 40;

/**
 * Operators' shells have the same process id and account, before and after. Process GUIDs and exits
 * tell.
 */
export const reusedProcessId: Break = {
  name: "reused_process_id",
  fits: ({ host, pivot }) => host.os === "windows" && pivot.runsAs !== "system",
  play(story, { host, at, until }, { pid, user }) {
    const starts = { before: at - (MINUTES + 5) * MINUTE, after: until + 5 * MINUTE };
    for (const [side, start] of Object.entries(starts)) {
      const plan = {
        host,
        account: user,
        at: start,
        minutes: MINUTES,
        pivot: winrm,
        pid,
        goesOn: true,
      };
      visit(story.another(`${side} on ${host.name}`), plan);
    }
  },
};
