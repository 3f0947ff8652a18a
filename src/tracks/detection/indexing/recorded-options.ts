import { z } from "zod";
import type { BuildOptions } from "./fresh-index.js";

const name = z.string();

/**
 * The options that decide which flows some files give, as a manifest and a bundle keep them. They
 * hold no path.
 */
export const recordedOptionsSchema = z.object({
  format: name.optional(),
  timezone: name.optional(),
  date_order: z.enum(["dmy", "mdy"]).optional(),
  columns: z.record(name, name).optional(),
  skip_bad_rows: z.boolean().optional(),
  row_order_time: z.boolean().optional(),
  one_capture: z.boolean().optional(),
  one_way: z.boolean().optional(),
  assume_benign: z.boolean().optional(),
  inject: z.number().int().optional(),
  seed: z.number().int().optional(),
});

export type RecordedOptions = z.infer<typeof recordedOptionsSchema>;

const optionNames = {
  format: "format",
  timezone: "timezone",
  date_order: "dateOrder",
  columns: "columns",
  skip_bad_rows: "skipBadRows",
  row_order_time: "rowOrderTime",
  one_capture: "oneCapture",
  one_way: "oneWay",
  assume_benign: "assumeBenign",
  inject: "inject",
  seed: "seed",
} as const satisfies Record<keyof RecordedOptions, keyof BuildOptions>;

const pairs = Object.entries(optionNames) as [keyof RecordedOptions, keyof BuildOptions][];

/** socbench 0.1 recorded none, so that is how its way of reading is recorded. */
export function recordOptions(options: BuildOptions): RecordedOptions | undefined {
  if (options.asFirstRelease) return undefined;
  const given = pairs.filter(([, option]) => options[option] !== undefined);
  return Object.fromEntries(given.map(([key, option]) => [key, options[option]]));
}

/** The options with which to read the same files in the same way. */
export function optionsFromRecord(recorded: RecordedOptions | undefined): BuildOptions {
  if (!recorded) return { asFirstRelease: true };
  const given = pairs.filter(([key]) => recorded[key] !== undefined);
  return {
    oneWay: false,
    ...Object.fromEntries(given.map(([key, option]) => [option, recorded[key]])),
  };
}
