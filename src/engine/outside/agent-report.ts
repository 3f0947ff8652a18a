import { z } from "zod";
import { isObject, type Json } from "../../support/json.js";
import { printable, shorten } from "../../support/text.js";
import type { Attempt } from "../attempt.js";

/** How long an agent has for its report, once its attempt is over. */
export const msToReport = 10_000;

const tokens = z.number().int().nonnegative();
const longestOutage = 300;
const longestModelName = 200;

/** What an outside agent may say of an attempt. Every key is optional, and one with a wrong value is left out. */
const reportSchema = z.object({
  cost_usd: z.number().nonnegative().optional().catch(undefined),
  input_tokens: tokens.optional().catch(undefined),
  output_tokens: tokens.optional().catch(undefined),
  model: z.string().min(1).optional().catch(undefined),
  /** Why it couldn't work, through no fault of its own reasoning, as when its model's API is down. */
  outage: z
    .union([z.string().min(1), z.literal(true).transform(() => "no cause was given")])
    .optional()
    .catch(undefined),
});
export type AgentReport = z.infer<typeof reportSchema>;

/** The keys of a report that a value holds, and no others. */
export function readReport(value: Json): AgentReport {
  if (!isObject(value)) return {};
  const entries = Object.entries(reportSchema.parse(value));
  return Object.fromEntries(entries.filter(([, given]) => given !== undefined));
}

/** Puts a report on the attempt's record. An outage makes an error of an attempt that isn't over yet. */
export function recordReport<View>(
  attempt: Attempt<View>,
  report: AgentReport,
  removeSecrets: (text: string) => string,
): void {
  const clean = (text: string, length: number): string =>
    shorten(printable(removeSecrets(text).toWellFormed()), length);
  const { cost_usd = null, input_tokens = null, output_tokens = null, model, outage } = report;
  attempt.addCost(cost_usd);
  if (cost_usd !== null && cost_usd > attempt.role.budget.usd) attempt.reachCap("cost");
  if (model !== undefined || input_tokens !== null || output_tokens !== null) {
    const named = model === undefined ? null : clean(model, longestModelName);
    attempt.noteReportedUsage({ model: named, input_tokens, output_tokens });
  }
  if (outage === undefined || attempt.isOver) return;
  const message = `The agent reported an outage: ${clean(outage, longestOutage)}`;
  attempt.noteFailedCall("outage", message);
  attempt.fail("error", message);
}
