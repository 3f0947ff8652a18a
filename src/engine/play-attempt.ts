import { Attempt, type AttemptLabel, type Case } from "./attempt.js";
import { type Contestant, contestantId } from "./contestant.js";
import type { Journal, Outcome } from "./journal/events.js";
import { type AttemptRecord, Recorder } from "./journal/records.js";
import { type Account, Ledger } from "./ledger.js";

export async function playAttempt<View>(
  contestant: Contestant<View>,
  attempt: Attempt<View>,
  account: Account,
): Promise<Outcome> {
  try {
    await contestant.play(attempt, account);
    return attempt.close();
  } finally {
    account.close();
  }
}

/** An attempt that belongs to no run. */
export function attemptOutsideRun<View>(
  contestant: Contestant<View>,
  work: Case<View>,
  journal: Journal = { append() {} },
): Attempt<View> {
  const id = contestantId({ provider: contestant.provider, persona: contestant.role.persona });
  const label: AttemptLabel = {
    attempt: `${work.id}/${id}`,
    contestant: id,
    repeat: 0,
    fingerprint: "",
  };
  return new Attempt(label, contestant.role, work, journal);
}

/** Has a contestant that costs nothing play a case outside any run, and gives the record. */
export async function playOutsideRun<View>(
  contestant: Contestant<View>,
  work: Case<View>,
): Promise<AttemptRecord> {
  const journal = new Recorder();
  const attempt = attemptOutsideRun(contestant, work, journal);
  await playAttempt(contestant, attempt, new Ledger(0, 0, journal).open(attempt.id, 0));
  return journal.lastRecord();
}
