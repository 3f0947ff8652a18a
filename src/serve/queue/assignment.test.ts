import { afterEach, expect, it, vi } from "vitest";
import { Ledger } from "../../engine/ledger.js";
import { Assignment } from "./assignment.js";
import { timing } from "./protocol.js";

afterEach(() => vi.useRealTimers());

function assign(budgetUsd) {
  const events = [];
  const journal = { append: (event) => events.push(event) };
  const ledger = new Ledger(budgetUsd, 0, journal);
  return { events, ledger, assignment: new Assignment(ledger.open("a", 0.5), journal) };
}

const ending = (outcome) => [{ type: "attempt_ended", outcome }];

it("scores a job that is delivered twice once, and books both spends", async () => {
  const { assignment, ledger, events } = assign(1);
  expect([
    await assignment.reserve("first", "1", 0.3),
    await assignment.reserve("second", "2", 0.3),
  ]).toEqual(["granted", "granted"]);
  assignment.takeReservation("first", "1").settle(0.1, false);
  assignment.finish("first", ending("answered"));
  expect([
    assignment.hear("second"),
    await assignment.reserve("second", "3", 0.3),
    assignment.hear("third"),
  ]).toEqual([false, "unwanted", false]);
  assignment.takeReservation("second", "2").settle(0.2, false);
  assignment.finish("second", ending("invalid"));

  expect(await assignment.ended).toBe("answered");
  expect(events.filter(({ type }) => type === "attempt_ended")).toEqual(ending("answered"));
  expect(ledger.spentUsd).toBeCloseTo(0.3);
});

it("books a silent delivery's call in full, and lets no later one pass the budget", async () => {
  vi.useFakeTimers();
  const { assignment, ledger } = assign(0.5);
  await assignment.reserve("dead", "1", 0.3);
  expect(assignment.dropExpired()).toBe(0);
  vi.advanceTimersByTime(timing.leaseMs + 1);
  expect([assignment.dropExpired(), assignment.isWaiting, ledger.spentUsd]).toEqual([1, true, 0.3]);
  expect(assignment.takeReservation("dead", "1")).toBeUndefined();
  expect(await assignment.reserve("next", "2", 0.3)).toBe("over_budget");
});

it("holds no silence against a delivery from before Redis came back", async () => {
  vi.useFakeTimers();
  const { assignment, ledger } = assign(0.5);
  await assignment.reserve("alive", "1", 0.3);
  vi.advanceTimersByTime(timing.leaseMs * 3);
  assignment.renewLeases();
  vi.advanceTimersByTime(timing.heartbeatMs);
  expect([assignment.dropExpired(), ledger.spentUsd]).toEqual([0, 0]);
  vi.advanceTimersByTime(timing.leaseMs);
  expect(assignment.dropExpired()).toBe(1);
});

it("can be withdrawn only until a worker begins", async () => {
  const [begun, waiting] = [assign(1).assignment, assign(1).assignment];
  begun.hear("worker");
  for (const assignment of [begun, waiting]) assignment.withdraw();
  expect([begun.hear("worker"), waiting.hear("worker"), await waiting.ended]).toEqual([
    true,
    false,
    null,
  ]);
});
