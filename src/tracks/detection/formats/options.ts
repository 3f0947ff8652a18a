import type { DateOrder } from "./sql/times.js";

/** How to read a set of flow files. */
export interface ReadOptions {
  /** The name of a format. Without it, each file's content decides. */
  format?: string;
  /** The zone of times that name none, such as `Europe/Prague`. The default is UTC. */
  timezone?: string;
  /** For dates such as 01/02/2024, in a file where no day is over 12. */
  dateOrder?: DateOrder;
  /** For layouts of the user's own: the file's column for each field. */
  columns?: Record<string, string>;
  /** More names for the canonical layout's columns. */
  aliases?: Record<string, string[]>;
  /** Gives each file that has no times one flow a second, in the order of its rows. */
  rowOrderTime?: boolean;
  /** All files are one capture, whatever their folders. */
  oneCapture?: boolean;
  /** Keeps a flow for each row of a one-way format, in place of pairing the two directions. */
  oneWay?: boolean;
  /**
   * Reads as socbench 0.1 did, to verify its bundles: one way, with repeated connections and no
   * fallback columns.
   */
  asFirstRelease?: boolean;
  /** Unlabelled flows become benign. */
  assumeBenign?: boolean;
}
