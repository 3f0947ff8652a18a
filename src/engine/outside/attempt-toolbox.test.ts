import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { toyCase, toyRole } from "../../../test/support/toy-track.js";
import { Attempt } from "../attempt.js";
import { AttemptToolbox } from "./attempt-toolbox.js";
import { outsideRole } from "./outside-role.js";

function opened(budget, run) {
  const role = toyRole(budget);
  if (run) role.tools = [{ ...role.tools[0], run }];
  const attempt = new Attempt({ attempt: "a" }, outsideRole(role), toyCase("4"), { append() {} });
  const toolbox = new AttemptToolbox(attempt);
  const digits = () => toolbox.call({ name: "digits", args: {} });
  return {
    attempt,
    toolbox,
    digits,
    answer: () => toolbox.call({ name: "answer", args: { even: true } }),
  };
}

it("lets every call be made one at a time, whatever the persona's turns", async () => {
  const { attempt, digits, answer } = opened({ turns: 1, calls: 6 });
  for (let i = 0; i < 5; i++) expect((await digits()).isError).toBe(false);
  await answer();
  expect([attempt.cap, attempt.close()]).toEqual([null, "answered"]);
});

it("runs parallel calls in turn, and those past the cap don't cost the last turn", async () => {
  let running = 0;
  const { attempt, digits, answer } = opened({ calls: 3 }, async () => {
    const together = ++running;
    await sleep(2);
    running--;
    return { together };
  });
  const replies = await Promise.all(Array.from({ length: 5 }, digits));
  expect(replies.map(({ result }) => result.together)).toEqual([1, 1, 1, undefined, undefined]);
  expect(replies[4].notice).toMatch(/Call answer now/);
  await answer();
  expect([attempt.cap, attempt.close()]).toEqual(["tool_calls", "forced"]);
});

it("forfeits the case of an agent that was told of the cap and calls on", async () => {
  const { attempt, digits, answer } = opened({ calls: 1 });
  await digits();
  await digits();
  expect([(await answer()).isError, attempt.close()]).toEqual([true, "invalid"]);
});

it("takes an answer after the time cap as forced", async () => {
  const { attempt, answer } = opened({ seconds: 0.001 });
  await sleep(5);
  await answer();
  expect([attempt.cap, attempt.close()]).toEqual(["wall_clock", "forced"]);
});

it("hands a fault of ours to the run, and nothing of it to the agent", async () => {
  const { toolbox, digits } = opened({}, () => {
    throw new Error("Can't read the labels.");
  });
  expect(JSON.stringify(await digits())).not.toContain("labels");
  await expect(toolbox.ended).rejects.toThrow("labels");
});
