import { inputTokens } from "../config/rates.js";
import type { ContestantInfo } from "../engine/contestant.js";
import type { TurnTaken } from "../engine/journal/events.js";
import type { AttemptRecord } from "../engine/journal/records.js";
import { runFormatVersion } from "../engine/run/metadata.js";
import { hashOf } from "../support/hash.js";
import { roundUsd } from "../support/numbers.js";
import type { GradedRow } from "./scoreboard.js";

/** A record with what names it in every file. */
export interface NamedRecord {
  record: AttemptRecord;
  contestant: ContestantInfo;
  unitId: string;
}

function keysOf({ record, contestant, unitId }: NamedRecord) {
  const { provider, persona } = contestant;
  return {
    format_version: runFormatVersion,
    rendering_id: record.started.attempt,
    eval_unit_id: unitId,
    provider,
    persona,
  };
}

/** The part of a row of `eval_units_summary.jsonl` that no track decides. */
export function gradedRowBase(named: NamedRecord): GradedRow & { renderings_count: number } {
  const { started, ended, turns } = named.record;
  return {
    ...keysOf(named),
    case_id: started.case_id,
    repeat: started.repeat,
    outcome: ended.outcome,
    cost_usd: roundUsd(ended.cost_usd),
    ...(turns.some((turn) => turn.model_call?.estimated) && { cost_estimated: true }),
    wall_time_ms: ended.wall_time_ms,
    renderings_count: 1,
    unit_first_pass_valid: ended.outcome === "answered",
  };
}

export function renderingRow(named: NamedRecord): object {
  const { started, ended, turns } = named.record;
  return {
    ...keysOf(named),
    case_id: started.case_id,
    repeat: started.repeat,
    outcome: ended.outcome,
    reason: ended.reason,
    turns_used: ended.turns_used,
    tool_calls_used: ended.tool_calls_used,
    wall_time_ms: ended.wall_time_ms,
    cost_usd: roundUsd(ended.cost_usd),
    cost_estimated: turns.some((turn) => turn.model_call?.estimated),
    cap_hit: ended.cap !== null,
    cap_hit_reason: ended.cap,
    final_valid: ended.outcome === "answered" || ended.outcome === "forced",
    forced_final_answer: ended.outcome === "forced",
    adapter_fatal: ended.outcome === "error",
    input_cut_suspected: turns.some((turn) => turn.model_call?.input_cut),
    fingerprint: started.fingerprint,
    reused_from: started.reused_from ?? null,
  };
}

export const modelCallColumns = {
  format_version: "INTEGER",
  rendering_id: "VARCHAR",
  eval_unit_id: "VARCHAR",
  provider: "VARCHAR",
  persona: "VARCHAR",
  turn_index: "INTEGER",
  stop_reason: "VARCHAR",
  tool_name: "VARCHAR",
  tool_call_args_hash: "VARCHAR",
  tool_call_count: "INTEGER",
  tool_result_truncated: "BOOLEAN",
  prompt_tokens: "BIGINT",
  cached_tokens: "BIGINT",
  cache_write_tokens: "BIGINT",
  output_tokens: "BIGINT",
  reasoning_tokens: "BIGINT",
  wall_time_ms: "DOUBLE",
  cost_usd: "DOUBLE",
  cost_estimated: "BOOLEAN",
} as const;

/** A turn's row. `tool_name` is that of its first call. Token counts are null where no model reported any. */
export function modelCallRow(
  named: NamedRecord,
  turn: TurnTaken,
): Record<keyof typeof modelCallColumns, unknown> {
  const [call] = turn.calls;
  const usage = turn.model_call?.usage;
  return {
    ...keysOf(named),
    turn_index: turn.index,
    stop_reason: turn.model_call?.stop ?? null,
    // A model can write half of a surrogate pair, which no Parquet string may hold.
    tool_name: call?.name.toWellFormed() ?? null,
    tool_call_args_hash: call ? hashOf(call.args) : null,
    tool_call_count: turn.calls.length,
    tool_result_truncated: turn.calls.some(({ truncated }) => truncated),
    prompt_tokens: usage ? inputTokens(usage) : null,
    cached_tokens: usage?.cached_input ?? null,
    cache_write_tokens: usage?.cache_write ?? null,
    output_tokens: usage?.output ?? null,
    reasoning_tokens: usage?.reasoning ?? null,
    wall_time_ms: turn.latency_ms,
    cost_usd: roundUsd(turn.cost_usd),
    cost_estimated: turn.model_call?.estimated ?? false,
  };
}

export function toolCallRows(named: NamedRecord, turn: TurnTaken): object[] {
  return turn.calls.map(({ name, args, status, truncated }) => ({
    ...keysOf(named),
    turn_index: turn.index,
    tool_name: name,
    args,
    args_hash: hashOf(args),
    status,
    truncated,
  }));
}
