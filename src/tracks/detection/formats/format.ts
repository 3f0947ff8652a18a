/** What a column can stand for. A name that ends in a unit says what the column's numbers count. */
export const roles = [
  "src_ip",
  "dst_ip",
  "ts_start",
  "ts_start_ms",
  "ts_end",
  "protocol",
  "src_port",
  "dst_port",
  "bytes_out",
  "bytes_in",
  "bytes_total",
  "pkts_out",
  "pkts_in",
  "pkts_total",
  "tcp_flags",
  "flow_duration_ms",
  "flow_duration_s",
  "flow_duration_us",
  "sampling_rate",
  "label",
  "attack",
  "family",
  "capture",
  "synthetic",
  "uid",
] as const;
export type Role = (typeof roles)[number];
export type ByRole<Value> = Partial<Record<Role, Value>>;

/** Whether the file has a column of any of these names, whatever their case, padding and punctuation. */
export type HasColumn = (...names: string[]) => boolean;

/** SQL for a column's trimmed text, which is NULL where the cell is unset or the file has no such column. */
export type TextOf = (name: string) => string;

/** A layout of flow records. It may come as delimited text, JSON lines or Parquet: that is not its concern. */
export interface FlowFormat {
  /** What `--format` takes. */
  readonly name: string;
  readonly title: string;
  /** The names that each role's column goes by. The first that a file has is read. */
  readonly columns: ByRole<string[]>;
  recognises(has: HasColumn): boolean;
  /** The names of the columns, if these are the cells of a row of this format in a file with no header. */
  headerless?(cells: string[]): string[] | undefined;
  /** Why a file with this line can't be read, and the way out. */
  refuses?(line: string): string | undefined;
  /** The cause and the way out, for files of this format that are known to lack something. */
  readonly whyMissing?: { addresses?: string; times?: string };
  /** SQL that is true for rows that are not flows. */
  skips?(text: TextOf): string;
  /** Matches the lines of a footer. */
  readonly footer?: RegExp;
  /** SQL for the text of roles that no column holds as it stands. */
  derives?(text: TextOf, has: HasColumn): ByRole<string>;
  /** Keys inside the objects of a JSON line, which the first lines of a file may not show. */
  readonly nestedKeys?: string[][];
  readonly separatedBySpaces?: boolean;
  /** Dates are day first unless the file shows otherwise, and a 12-hour clock may come with no AM or PM. */
  readonly officeClock?: boolean;
}
