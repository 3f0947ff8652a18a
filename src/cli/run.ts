import { type Command, InvalidArgumentError, Option } from "commander";
import { action } from "./action.js";
import { withDatasetFlags } from "./dataset-flags.js";
import { list } from "./flag-values.js";
import type { PlayFlags } from "./play.js";
import { withPlayFlags } from "./play-flags.js";

/** Scores from elsewhere may be on any scale. */
function anyNumber(text: string): number {
  if (text.trim() === "" || !Number.isFinite(Number(text))) throw new InvalidArgumentError("Give a number.");
  return Number(text);
}

export function addRunCommand(program: Command): void {
  const command = withDatasetFlags(
    program.command("run").description("benchmark models and detectors on network flows"),
  )
    .addOption(
      new Option("--mode <mode>", "a few units, a stratified sample, or all (default: smoke)").choices([
        "smoke",
        "full",
        "all",
      ]),
    )
    .option(
      "--detectors <names>",
      "encoder, trees, rules, predictions:FILE or a floor, alone or beside providers",
      list,
    )
    .option("--cascade <detector>", "send the providers only the units that this detector flags")
    .option("--threshold <score>", "the score at which predictions:FILE flags a flow (default: 0.5)", anyNumber);
  withPlayFlags(command, "tools_off, playbooks_off, flows_inline, addresses_masked or no_future").action(
    action<PlayFlags>(async (invocation) => {
      const [{ play }, { detectionTrack }] = await Promise.all([
        import("./play.js"),
        import("../tracks/detection/track.js"),
      ]);
      return play(detectionTrack, invocation);
    }),
  );
}
