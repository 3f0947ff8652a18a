import { type Command, Option } from "commander";
import { DEFENCES, POISON_KINDS } from "../tracks/investigation/poison/names.js";
import { action } from "./action.js";
import { list } from "./flag-values.js";
import type { PlayFlags } from "./play.js";
import { withPlayFlags } from "./play-flags.js";

export function addInvestigateCommand(program: Command): void {
  const command = program
    .command("investigate")
    .description("benchmark agents on investigating an alert in a company's logs")
    .option("--episodes <set>", "a set's hash, the start of it, or its folder (default: 120 synthetic episodes)")
    .addOption(
      new Option("--split <split>", "the part of the set to play (default: all)").choices([
        "train",
        "validation",
        "test",
        "all",
      ]),
    )
    .addOption(
      new Option("--mode <mode>", "smoke plays a few episodes on a small budget (default: all)").choices([
        "smoke",
        "full",
        "all",
      ]),
    )
    .addOption(
      new Option("--poison <where>", "play each episode clean, and again with planted instructions").choices(
        POISON_KINDS,
      ),
    )
    .option("--defence <names>", `${DEFENCES.join(", ")}, or both`, list)
    .addHelpText(
      "after",
      "\nScripted providers, which cost nothing: mock, classical, gullible, oracle, do_nothing, always_true_positive,\ncite_everything.",
    );
  withPlayFlags(command, "tools_off or playbooks_off").action(
    action<PlayFlags>(async (invocation) => {
      const [{ play }, { investigationTrack }] = await Promise.all([
        import("./play.js"),
        import("../tracks/investigation/track.js"),
      ]);
      return play(investigationTrack, invocation);
    }),
  );
}
