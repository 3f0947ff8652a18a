import type { JobOptions } from "../../support/log.js";
import type { QueryProcess } from "../table/query-process.js";
import { compile } from "./compile.js";
import { failureOf } from "./faults.js";
import { regexFault } from "./regex-faults.js";
import type { RuleFault, SigmaRule } from "./rule.js";
import { SourceTable } from "./source-table.js";
import { type EventType, eventTypesIn, typesOf } from "./survey.js";

/** The `event_id`s that a rule matched, in order, or why they are unknown. */
export type RuleResult =
  | { rule: SigmaRule; eventIds: number[]; fault: null }
  | { rule: SigmaRule; eventIds: null; fault: RuleFault };

interface CompiledRule {
  rule: SigmaRule;
  condition: string;
}

/** The rules to run over one source's table. */
interface SourcePlan {
  table: SourceTable;
  compiled: CompiledRule[];
}

/** A query costs more to start than most rules do to run, so short ones share it. */
const mostBatchLength = 20_000;

/**
 * Runs rules over an open events table, under its limits, and gives a result for each, in their order. A rule that
 * fails costs the others nothing. Calls may overlap. The process gains a table, `sigma_events`.
 */
export async function matchRules(
  events: QueryProcess,
  rules: readonly SigmaRule[],
  { signal }: Pick<JobOptions, "signal"> = {},
): Promise<RuleResult[]> {
  const types = await eventTypesIn(events);
  const faults = new Map<SigmaRule, RuleFault>();
  const found = new Map<SigmaRule, number[]>();
  for (const rule of rules) {
    // Also where no event is there to match, so that a rule's faults don't depend on the logs.
    const fault = await regexFault(events, rule);
    if (fault) faults.set(rule, fault);
    else found.set(rule, []);
  }

  async function run(batch: CompiledRule[], prepare: string): Promise<void> {
    signal?.throwIfAborted();
    const columns = batch.map(
      ({ condition }) => `string_agg(CASE WHEN ${condition} THEN event_ids END, ',')`,
    );
    try {
      const { rows } = await events.query(
        `SELECT ${columns.join(", ")} FROM sigma_events`,
        1,
        prepare,
      );
      for (const [index, { rule }] of batch.entries()) {
        const eventIds = (rows[0]?.[index] as string | null)?.split(",").map(Number) ?? [];
        found.set(rule, eventIds.concat(found.get(rule) ?? []));
      }
    } catch (error) {
      for (const one of batch) {
        const fault = failureOf(error, one.rule);
        if (batch.length === 1) faults.set(one.rule, fault);
        else await run([one], prepare);
      }
    }
  }

  for (const { table, compiled } of plansOf([...found.keys()], types)) {
    const prepare = table.createSql();
    for (const batch of batchesOf(compiled.filter(({ rule }) => !faults.has(rule))))
      await run(batch, prepare);
  }
  return rules.map((rule): RuleResult => {
    const fault = faults.get(rule);
    if (fault) return { rule, eventIds: null, fault };
    return { rule, eventIds: (found.get(rule) ?? []).sort((a, b) => a - b), fault: null };
  });
}

function plansOf(rules: SigmaRule[], types: EventType[]): SourcePlan[] {
  const plans = new Map<string, SourcePlan | null>();
  for (const rule of rules) {
    for (const source of rule.sources) {
      const key = JSON.stringify(source);
      if (!plans.has(key)) {
        const present = typesOf(source, types);
        plans.set(
          key,
          present.length > 0 ? { table: new SourceTable(source, present), compiled: [] } : null,
        );
      }
      const plan = plans.get(key);
      const condition = plan && compile(rule.condition, plan.table);
      if (condition) plan.compiled.push({ rule, condition });
    }
  }
  return [...plans.values()].filter((plan) => plan !== null);
}

function* batchesOf(compiled: CompiledRule[]): Generator<CompiledRule[]> {
  let batch: CompiledRule[] = [];
  let length = 0;
  for (const one of compiled) {
    if (batch.length > 0 && length + one.condition.length > mostBatchLength) {
      yield batch;
      batch = [];
      length = 0;
    }
    batch.push(one);
    length += one.condition.length;
  }
  if (batch.length > 0) yield batch;
}
