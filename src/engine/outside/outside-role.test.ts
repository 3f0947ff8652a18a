import { expect, it } from "vitest";
import { toyRole } from "../../../test/support/toy-track.js";
import { outsideRole } from "./outside-role.js";

// The prompt's hash is part of a run's identity: with other words, no stored run of an outside agent could be resumed.
it("tells an outside agent its budget in the words of socbench 0.1", () => {
  const role = {
    ...toyRole(),
    system: "You have 4 turns and 6 tool calls. A turn may hold several calls.",
  };
  expect(outsideRole(role).system).toBe(
    "You have 6 tool calls and 600 seconds. Turns are not limited here, whatever is said of them above, and answer " +
      "takes no call. Each result gives calls_left. Answer while that is above zero and time remains: after that " +
      "your next call must be answer, and the answer counts as late.",
  );
});
