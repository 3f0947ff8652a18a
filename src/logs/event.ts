import { z } from "zod";

const name = z.string().min(1);
const unknownText = z.string().nullable().default(null);

export const logEventSchema = z.object({
  log_id: name,
  /** ISO 8601 in UTC with milliseconds, so that text order is time order. */
  timestamp: unknownText,
  /** The kind of log, such as `sysmon` or `cloudtrail`. */
  source: name,
  host: unknownText,
  user: unknownText,
  src_ip: unknownText,
  dst_ip: unknownText,
  /** One line that carries what an analyst needs to pivot. */
  message: z.string(),
  /** The record in its source's own shape. It may be nested. */
  fields: z.record(z.string(), z.unknown()).default({}),
});
export type LogEvent = z.infer<typeof logEventSchema>;
