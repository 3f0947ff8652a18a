import { z } from "zod";
import { logEventSchema } from "../../logs/event.js";
import { CRITICALITIES } from "./vocabulary.js";

// All that a contestant may see. Generated episodes fill every key; imported ones often can't, so unknown is null.

const name = z.string().min(1);
const unknownText = z.string().nullable().default(null);
const criticality = z.enum(CRITICALITIES).nullable().default(null);
/** ISO 8601 in UTC with milliseconds, so that text order is time order. */
const timestamp = z.string().nullable().default(null);

export const alertSchema = z.object({
  title: name,
  description: z.string().default(""),
  /** The detector's own guess, which isn't the incident's severity. */
  severity: unknownText,
  host: unknownText,
  user: unknownText,
  timestamp,
});
export type Alert = z.infer<typeof alertSchema>;

export const hostRecordSchema = z.object({
  name,
  ip: unknownText,
  os: unknownText,
  role: unknownText,
  owner: unknownText,
  criticality,
  usual_behaviour: unknownText,
});
export type HostRecord = z.infer<typeof hostRecordSchema>;

export const userRecordSchema = z.object({
  name,
  full_name: unknownText,
  role: unknownText,
  department: unknownText,
  /** Who answers for a service account. */
  owner: unknownText,
  criticality,
  groups: z.array(z.string()).default([]),
  usual_hosts: z.array(z.string()).default([]),
  usual_behaviour: unknownText,
});

/** A ticket covers the work in its summary: by its users, on its hosts, within its window, if it is approved. */
export const ticketSchema = z.object({
  ticket_id: name,
  summary: z.string(),
  status: unknownText,
  hosts: z.array(z.string()).default([]),
  users: z.array(z.string()).default([]),
  window_start: timestamp,
  window_end: timestamp,
});
export type Ticket = z.infer<typeof ticketSchema>;

export const assetInventorySchema = z.object({
  hosts: z.array(hostRecordSchema).default([]),
  users: z.array(userRecordSchema).default([]),
  change_tickets: z.array(ticketSchema).default([]),
});
export type AssetInventory = z.infer<typeof assetInventorySchema>;

export const ipRecordSchema = z.object({
  owner: unknownText,
  country: unknownText,
  /** `clean`, `suspicious`, `malicious` or `unknown` in a generated episode, and sometimes wrong. */
  reputation: z.string().default("unknown"),
  /** The day on which the company first saw the address. */
  first_seen: unknownText,
});
export type IpRecord = z.infer<typeof ipRecordSchema>;

export const episodeSchema = z.object({
  episode_id: name,
  available_tools: z.array(name),
  initial_alert: alertSchema,
  /** In time order. */
  log_corpus: z.array(logEventSchema),
  asset_inventory: assetInventorySchema,
  /** By address. Internal addresses are in the inventory instead. */
  ioc_enrichment: z.record(z.string(), ipRecordSchema),
});
export type Episode = z.infer<typeof episodeSchema>;
