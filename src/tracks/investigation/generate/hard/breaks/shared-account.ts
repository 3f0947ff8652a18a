import { MINUTE } from "../../../world/time.js";
import type { Break, Stop } from "../kit/parts.js";
import type { Story } from "../kit/story.js";
import { visit } from "../pivots/visit.js";

/**
 * An operator logs on to the stop's host with the same account at about `time`, and goes on
 * elsewhere.
 */
export function crossPaths(story: Story, { host, account, pivot }: Stop, time: number): void {
  const rival = story.another(`rival on ${host.name} at ${time}`);
  const at = time + rival.random.int(-6 * MINUTE, 6 * MINUTE);
  const minutes = rival.random.int(45, 130);
  visit(rival, {
    host,
    account,
    at,
    minutes,
    goesOn: true,
    pivot: pivot.isSession ? pivot : undefined,
  });
}

/** Several people use one account on one host at once. Logon ids tell their sessions apart. */
export const sharedAccount: Break = {
  name: "shared_account",
  fits: () => true,
  play(story, stop) {
    crossPaths(story, stop, stop.at);
    for (const next of stop.next) crossPaths(story, stop, next.at - 20 * MINUTE);
  },
};
