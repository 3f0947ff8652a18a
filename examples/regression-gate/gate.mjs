// Fails a build if the candidate is worse than the baseline, or the data can't show that it isn't.
//   node gate.mjs BASELINE CANDIDATE [FLOW_FILES]
// Both are detectors here. To gate a model or an agent, put `providers` in place of `detectors`.
import { compare, loadConfig, renderComparison, run } from "socbench";

const [baseline, candidate, dataset = "sample"] = process.argv.slice(2);
const config = await loadConfig();

const play = (detector) => run(config, { dataset, mode: "full", detectors: [detector] });
const before = await play(baseline);
const after = await play(candidate);

const comparison = await compare(config, before.dir, after.dir, { failIfWorse: ["mcc"] });
console.log(renderComparison(comparison));
for (const { rule, verdict, reason } of comparison.gates)
  console.log(`${rule}: ${verdict}. ${reason}`);
process.exitCode = comparison.passed ? 0 : 4;
