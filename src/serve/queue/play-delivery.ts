import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Attempt } from "../../engine/attempt.js";
import type { JournalEvent } from "../../engine/journal/events.js";
import type { Account } from "../../engine/ledger.js";
import { playAttempt } from "../../engine/play-attempt.js";
import { tracedJournal } from "../../engine/tracing.js";
import type { JoinedRun } from "./join-run.js";
import { type AttemptJob, type Delivery, timing } from "./protocol.js";
import type { Caller } from "./remote-calls.js";

class AttemptNotWanted extends Error {}

/** Plays one job on the coordinator's account, and sends it the events. False if the attempt wasn't wanted. */
export async function playDelivery(
  caller: Caller,
  run: JoinedRun,
  { coordinator, caseId, label }: AttemptJob,
  worker: string,
): Promise<boolean> {
  const delivery: Delivery = { attempt: label.attempt, delivery: randomUUID(), worker };
  const contestant = run.contestant(label.contestant);
  if (contestant.providerState.stoppedBecause !== null) {
    // The job is offered again. The wait keeps this worker from taking every job before another can.
    await sleep(timing.heartbeatMs);
    return false;
  }
  const beat = (): Promise<boolean> => caller.call(coordinator, "playing", delivery);
  if (!(await beat())) return false;
  const heartbeat = setInterval(() => void beat().catch(() => undefined), timing.heartbeatMs);

  const { account, booked } = remoteAccount(caller, coordinator, delivery);
  const events: JournalEvent[] = [];
  let finished = false;
  try {
    const journal = tracedJournal(
      { append: (event) => void events.push(event) },
      run.metadata.contestants,
      run.trace,
    );
    const attempt = new Attempt(label, contestant.role, await run.plan.openCase(caseId), journal);
    const outcome = await playAttempt(contestant, attempt, account);
    // What stopped this worker, such as its key, may not stop another, so the attempt goes back on the queue.
    finished = outcome !== "error" || contestant.providerState.stoppedBecause === null;
  } catch (error) {
    if (!(error instanceof AttemptNotWanted)) throw error;
  } finally {
    await booked();
    clearInterval(heartbeat);
    const { stoppedBecause } = contestant.providerState;
    await caller.call(coordinator, "finish", {
      ...delivery,
      events: finished ? events : null,
      stoppedBecause,
    });
  }
  return finished;
}

/** An account whose every reservation is made on the coordinator's ledger. `booked` waits until it has all the bills. */
function remoteAccount(
  caller: Caller,
  coordinator: string,
  delivery: Delivery,
): { account: Account; booked(): Promise<unknown> } {
  const bills: Promise<unknown>[] = [];
  // A bill that doesn't arrive leaves its reservation booked in full.
  const send = (bill: Promise<unknown>): void => void bills.push(bill.catch(() => undefined));
  const booked = (): Promise<unknown> => Promise.all(bills);
  const account: Account = {
    async reserve(usd) {
      const call = { ...delivery, call: randomUUID() };
      const verdict = await caller.call(coordinator, "reserve", { ...call, usd });
      if (verdict === "unwanted") throw new AttemptNotWanted();
      if (verdict === "over_budget") return null;
      return {
        settle: (costUsd, estimated) =>
          send(caller.call(coordinator, "settle", { ...call, usd: costUsd, estimated })),
        writeOff: (mayBeBilled) =>
          send(caller.call(coordinator, "writeOff", { ...call, mayBeBilled })),
      };
    },
    close() {},
  };
  return { account, booked };
}
