import type { ServiceTier, Usage } from "../config/rates.js";
import type { Json } from "../support/json.js";
import type { Connection } from "./connection.js";
import { textAt } from "./loose.js";

/** The vendors' names for tiers that cost no more a token than the standard one. */
const standardNames =
  /^(default|standard|auto|scale|batch|on_demand(_offpeak)?|provisioned_throughput|.*unspecified)?$/;

function tierOf(reported: Json | undefined): ServiceTier {
  const name = textAt(reported).toLowerCase();
  if (name.endsWith("flex")) return "flex";
  return standardNames.test(name) ? "standard" : "priority";
}

/**
 * Marks a call that wasn't served on the entry's tier, so that it is priced as it was served.
 * A reply that names no tier counts as standard: a gateway may have dropped the request for flex.
 */
export function withServedTier(
  usage: Usage | null,
  reported: Json | undefined,
  { settings }: Connection,
): Usage | null {
  const served = tierOf(reported);
  const isAsAsked = served === (settings.service_tier ?? "standard");
  return usage === null || isAsAsked ? usage : { ...usage, service_tier: served };
}
