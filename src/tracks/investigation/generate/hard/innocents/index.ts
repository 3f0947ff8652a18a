import type { Innocent } from "../kit/parts.js";
import { atDesk } from "./at-desk.js";
import { exercise, supplierAgent } from "./authorised.js";
import { dailyJob } from "./daily-job.js";
import { fromHome, fromSupplier } from "./over-vpn.js";

/** One that stands twice comes twice as often. */
export const INNOCENTS: Innocent[] = [
  atDesk,
  fromHome,
  fromSupplier,
  supplierAgent,
  exercise,
  exercise,
  exercise,
  dailyJob,
  dailyJob,
];
