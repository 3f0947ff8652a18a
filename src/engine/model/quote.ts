import { costOf } from "../../config/rates.js";
import { UserError } from "../../support/errors.js";
import { dollars } from "../../support/text.js";
import type { Attempt } from "../attempt.js";
import type { Quote } from "../contestant.js";
import { AttemptBudget } from "./attempt-budget.js";
import { Dialogue } from "./dialogue.js";
import type { Model } from "./model-loop.js";

/** What an expected cost assumes of a model that hasn't been run. docs/runs.md states the same. */
const typical = { bytesPerToken: 3.5, shareOfTurns: 0.6, outputTokens: 400, resultTokens: 1500 };

/** Prices an attempt from its first request. Nothing is assumed to be cached. */
export function quoteModel<View>(name: string, model: Model, attempt: Attempt<View>): Quote {
  const { provider } = model.caller;
  const { budget, tools } = attempt.role;
  const { request, bytes } = new Dialogue(attempt, provider, model.forcesAnswer).prepare();
  const purse = new AttemptBudget(model.tariff, budget.usd);
  if (!purse.affordsTurn(bytes)) {
    throw new UserError(
      `One call to ${name} may cost ${dollars(purse.worstCase(bytes))}, over the cap of ${dollars(budget.usd)} an attempt: ` +
        `raise agent.cost_usd_cap_per_rendering, or lower providers.${name}.max_output_tokens.`,
    );
  }

  const turns = tools.length === 0 ? 1 : Math.ceil(Math.min(budget.turns, budget.calls) * typical.shareOfTurns);
  const output = Math.min(typical.outputTokens, model.tariff.maxOutputTokens);
  let expectedUsd = 0;
  for (let turn = 0; turn < turns; turn++) {
    const input = bytes / typical.bytesPerToken + turn * (output + typical.resultTokens);
    expectedUsd += costOf(model.tariff.rates, {
      fresh_input: input,
      cached_input: 0,
      cache_write: 0,
      output,
      reasoning: null,
    });
  }
  const quote: Quote = { expectedUsd: Math.min(expectedUsd, budget.usd), endpoint: provider.endpoint, request };
  if (tools.length > 0 && !purse.affordsTwoTurns(bytes)) {
    quote.warning =
      `With a cap of ${dollars(budget.usd)} an attempt, ${name} must answer without calling a tool: ` +
      `set agent.cost_usd_cap_per_rendering well above ${dollars(purse.worstCaseWithLastTurn(bytes))}.`;
  }
  return quote;
}
