import type { JsonObject } from "../../support/json.js";
import type { Attempt } from "../attempt.js";
import type { Budget, Role } from "../role.js";

const noteOnTurns = /^You have \d+ turns and \d+ tool calls\..*$/m;

/** A role for an agent whose turns can't be seen. Each call is taken as a turn, so it gets one for each, and its answer. */
export function outsideRole<View>(role: Role<View>): Role<View> {
  const { calls, seconds } = role.budget;
  const answer = role.answer.name;
  const note =
    `You have ${calls} tool calls and ${seconds} seconds. Turns are not limited here, whatever is said of them above, and ${answer} takes no call. ` +
    `Each result gives calls_left. Answer while that is above zero and time remains: after that your next call must be ${answer}, and the answer counts as late.`;
  return {
    ...role,
    system: role.system.replace(noteOnTurns, () => note),
    budget: { ...role.budget, turns: calls + 1 },
  };
}

/** When an agent is given up on: its cap, and the time for the last turn that every contestant gets past a cap. */
export function deadlineSeconds({ seconds }: Budget): number {
  return seconds + Math.max(2, seconds / 2);
}

/** All that an outside agent is told of an attempt. It holds no id of ours, since one can tell a case's treatment. */
export function assignmentOf<View>({ role, brief }: Attempt<View>): JsonObject {
  const { calls, seconds, usd } = role.budget;
  return {
    format_version: 1,
    persona: role.persona,
    prompt: role.system,
    brief,
    answer_tool: role.answer.name,
    budget: { tool_calls: calls, seconds, cost_usd: usd },
  };
}
