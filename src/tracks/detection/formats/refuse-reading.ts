import { UserError } from "../../../support/errors.js";
import { counted } from "../../../support/text.js";
import type { Reading } from "./read-flows.js";

/** Throws, naming the first few bad rows. `rejectsPath` is where the user can see them all. */
export function refuseBadRows({ badRows }: Reading, rejectsPath: string): never {
  const lines = badRows.first.map(({ file, line, reason }) => `  ${file}, line ${line}: ${reason}`);
  const wayOut = `Mend the file, or give --skip-bad-rows to go on without them. All are listed in ${rejectsPath}.`;
  throw new UserError([`${counted(badRows.count, "row")} can't be read:`, ...lines, wayOut].join("\n"));
}

/** Throws if no flow was kept. */
export function requireFlows({ report, firstRefusal }: Reading): void {
  if (report.files.some((file) => file.flows_kept > 0)) return;
  const [first] = report.files;
  if (!first) throw new UserError(`No file holds flows. ${firstRefusal}`);
  const counts = `${counted(first.rows_skipped, "row")} that the ${first.format} format skips, and ${first.rows_rejected} rejected`;
  const what = first.rows_read === 0 ? "a header and no rows" : counts;
  throw new UserError(`No flows were found: ${first.path} has ${what}. Name files that hold flow records.`);
}
