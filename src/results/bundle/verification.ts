import { sum } from "../../support/numbers.js";
import { counted } from "../../support/text.js";
import { bullets, page, paragraph } from "../wording.js";
import type { Replayed } from "./check-journal.js";
import { type Check, checks, type Difference, Differences } from "./differences.js";
import type { Bundle } from "./open-bundle.js";

export interface Verification {
  format_version: 1;
  verified: boolean;
  /** These three are null if the bundle is too damaged to say. */
  run_id: string | null;
  dataset_hash: string | null;
  masked: boolean | null;
  /** Null if it didn't come to a replay. */
  replayed: Replayed | null;
  difference_counts: Partial<Record<Check, number>>;
  /** The first few of each check. */
  differences: Difference[];
  /** Where the run departs from this machine's set-up, which is no fault. */
  notes: string[];
}

export function verdictOn(
  bundle: Bundle | null,
  { kept, counts }: Differences,
  notes: string[] = [],
  replayed?: Replayed,
): Verification {
  return {
    format_version: 1,
    verified: kept.length === 0,
    run_id: bundle?.metadata.run_id ?? null,
    dataset_hash: bundle?.metadata.dataset_hash ?? null,
    masked: bundle?.masked ?? null,
    replayed: replayed ?? null,
    difference_counts: counts,
    differences: checks.flatMap((check) => kept.filter((difference) => difference.check === check)),
    notes,
  };
}

export function damaged(message: string): Verification {
  const differences = new Differences();
  differences.add("files", message);
  return verdictOn(null, differences);
}

const limits =
  "This shows that the scores follow from the recorded calls and the data. It can't show that the named model made " +
  "those calls, that it hadn't seen the labels, or that this was the only try.";

export function renderVerification(verification: Verification): string {
  const { verified, run_id, dataset_hash, replayed, differences, difference_counts, notes } =
    verification;
  const what = run_id === null ? "the bundle" : `run ${run_id} on data set ${dataset_hash}`;
  if (verified && replayed) {
    const done = `${counted(replayed.attempts, "attempt")} and ${counted(replayed.tool_calls, "tool call")} were replayed`;
    const lead = `Verified: ${what}. The sample was drawn again, ${done}, and every cost and score came out the same.`;
    return page(paragraph(lead), bullets(notes), paragraph(limits));
  }
  const count = sum(Object.values(difference_counts));
  const more = count > differences.length ? [`And ${count - differences.length} more.`] : [];
  return page(
    paragraph(`FAILED: ${what} has ${counted(count, "difference")}.`),
    bullets([...differences.map(({ check, message }) => `[${check}] ${message}`), ...more]),
    bullets(notes),
  );
}
