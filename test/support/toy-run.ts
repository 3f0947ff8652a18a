import { toyRow } from "./simulated-hosts.js";

/** 200 units: 10 on each of 20 hosts, of which every other one is infected. */
export const toyCases = Array.from({ length: 200 }, (_, n) => ({
  n,
  id: `u${String(n).padStart(3, "0")}`,
  host: `h${n % 20}`,
  positive: n % 2 === 0,
}));

/** A player that gets one unit in `every` wrong. */
export const errsEvery = (every) => (unit) =>
  unit.n % every === 0 ? !unit.positive : unit.positive;

const toyFloors = { "always_benign/single_shot": () => false, "rule/single_shot": errsEvery(7) };

/**
 * Writes the files of a run that leaderboards and comparisons read. A player is a function that flags a unit, or
 * `{flags, row, ...info}`, where `row` gives keys to change in a unit's row.
 */
export function writeToyRun(
  space,
  run_id,
  players,
  { cases = toyCases, repeats = 1, ...metadata } = {},
) {
  const specs = (all) =>
    Object.entries(all).map(([id, player]) => {
      const [provider, persona] = id.split("/");
      const defaults = {
        id,
        provider,
        persona,
        kind: "model",
        model: "m-1",
        budget_multiplier: 1,
        caveats: [],
      };
      return { ...defaults, ...(typeof player === "function" ? { flags: player } : player) };
    });
  const lines = (all, tries) =>
    specs(all).flatMap(({ provider, persona, flags, row }) =>
      cases.flatMap((unit) =>
        Array.from({ length: tries }, (_, repeat) => {
          const base = toyRow(unit.id, unit.host, unit.positive, flags(unit, repeat));
          return `${JSON.stringify({ ...base, provider, persona, repeat, ...row?.(unit) })}\n`;
        }),
      ),
    );
  space.write(`runs/${run_id}/eval_units_summary.jsonl`, lines(players, repeats).join(""));
  space.write(`runs/${run_id}/floors.jsonl`, lines(toyFloors, 1).join(""));
  const whole = {
    ...{
      format_version: 1,
      run_id,
      track: "toy",
      mode: "all",
      ablation: "main",
      dataset_hash: "abc123",
    },
    ...{
      case_count: cases.length,
      case_settings: {},
      repeats,
      contestants: specs(players),
      caveats: [],
    },
    ...metadata,
  };
  space.write(`runs/${run_id}/run_metadata.json`, JSON.stringify(whole));
  return { dir: space.path("runs", run_id), metadata: whole };
}
