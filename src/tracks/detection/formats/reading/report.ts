/** The account of one file: `rows_read` is the sum of the other three counts. Headers and blank lines are not rows. */
export interface FileAccount {
  path: string;
  format: string;
  rows_read: number;
  flows_kept: number;
  /** By the format's rule, such as Argus's `man` records or Suricata's alerts. */
  rows_skipped: number;
  rows_rejected: number;
}

/** What became of the files and their rows. */
export interface ReadReport {
  files: FileAccount[];
  /** Files of a folder that hold no flows. */
  passed_over: { path: string; reason: string }[];
  rejected_row_count: number;
  warnings: string[];
  /** Sentences that every table of results must repeat, such as that the traffic is synthetic. */
  caveats: string[];
}
