import type { StoredCaveats } from "../../../support/caveats.js";

/** The account of one file: `rows_read` is the sum of the next three counts. Headers and blank lines are not rows. */
export interface FileAccount {
  path: string;
  format: string;
  rows_read: number;
  flows_kept: number;
  /**
   * By the format's rule, such as Argus's `man` records or Suricata's alerts, and the joined rows.
   */
  rows_skipped: number;
  rows_rejected: number;
  /**
   * Skipped rows that are part of another row's flow: replies, and repeats of a connection. Absent
   * if none.
   */
  rows_joined?: number;
}

/** What became of the files and their rows. */
export interface ReadReport extends StoredCaveats {
  files: FileAccount[];
  /** Files of a folder or an archive that were not read. */
  passed_over: { path: string; reason: string }[];
  rejected_row_count: number;
  warnings: string[];
}
