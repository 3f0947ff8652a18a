import { type Command, Option } from "commander";
import { counted, grouped } from "../../../support/text.js";
import { textTable } from "../../../support/text-table.js";
import { action, type Output } from "../../../terminal/action.js";
import { exitCodes } from "../../../terminal/exit-codes.js";
import { list, longInteger, positiveInteger } from "../../../terminal/flag-values.js";
import { untilInterrupted } from "../../../terminal/interrupt.js";
import type { BuildTracesOptions } from "../traces/build.js";
import type { CheckOptions, TraceCheck } from "../traces/check/check.js";
import type { CurateOptions } from "../traces/curate.js";
import type { FromRunOptions } from "../traces/from-run.js";
import type { TraceFolder } from "../traces/trace-folder.js";

export function addTracesCommand(program: Command): void {
  const traces = program
    .command("traces")
    .description("make worked investigations to fine-tune a model on");

  traces
    .command("build")
    .description(
      "have a scripted teacher solve fresh synthetic worlds; the same command again resumes",
    )
    .requiredOption("--count <n>", "traces", positiveInteger)
    .requiredOption("--out <dir>", "where to write train.jsonl, validation.jsonl and the data card")
    .option(
      "--seed <n>",
      "never gives the worlds of an episode set, even of the same seed (default: 7)",
      longInteger,
    )
    .option("--events <n>", "log events in each world (default: 200)", positiveInteger)
    .option("--hold-out <scenarios>", "scenarios to make no traces of", list)
    .option(
      "--rows <n>",
      "the most rows that the teacher asks for in a list (default: the tools' own)",
      positiveInteger,
    )
    .option("--terse", "no dead ends, fewer look-ups and fewer words, for a small context")
    .option("--persona <name>", "whose prompt, tools and budget (default: incident_responder)")
    .option("--ablation <tag>", "playbooks_off (default: main)")
    .option("--prompts-dir <dir>", "a folder of prompts that replace the shipped ones")
    .option("--threads <n>", "(default: one for each core)", positiveInteger)
    .addOption(
      new Option(
        "--queue <url>",
        "have the workers on this Redis server make the traces",
      ).conflicts("threads"),
    )
    .action(
      action<BuildTracesOptions & { queue?: string }>(async ({ flags, config, job }) => {
        const { buildTraces } = await import("../traces/build.js");
        const crew =
          flags.queue === undefined
            ? undefined
            : await (await import("../traces/trace-queue.js")).traceQueue(flags.queue);
        return describeFolder(
          await untilInterrupted(job.log, (signal) =>
            buildTraces(config, { ...flags, ...job, crew, signal }),
          ),
        );
      }),
    );

  traces
    .command("curate")
    .description("pick a balanced slice without near-duplicates")
    .argument("<dir>", "a folder of traces")
    .requiredOption("--out <dir>", "where to write the slice")
    .option("--count <n>", "traces to pick (default: 10000)", positiveInteger)
    .option(
      "--max-tokens <n>",
      "leave out traces estimated to be longer, prompt and tools included",
      positiveInteger,
    )
    .option("--seed <n>", "of the draw (default: 7)", longInteger)
    .action(
      action<CurateOptions>(async ({ flags, operands: [source = ""], job }) => {
        const { curateTraces } = await import("../traces/curate.js");
        return describeFolder(await curateTraces(source, { ...flags, ...job }));
      }),
    );

  traces
    .command("from-run")
    .description("export the attempts that a model solved in a run of investigate")
    .argument("<run>", "its id, the start of it, its folder, or latest")
    .requiredOption("--out <dir>", "where to write the traces")
    .option(
      "--providers <names>",
      "whose attempts (default: all but the oracle and the floors)",
      list,
    )
    .addOption(
      new Option("--split <split>", "the part of the set to export (default: all)").choices([
        "train",
        "validation",
        "test",
        "all",
      ]),
    )
    .action(
      action<FromRunOptions>(async ({ flags, operands: [run = ""], config, job }) => {
        const { tracesFromRun } = await import("../traces/from-run.js");
        return describeFolder(await tracesFromRun(config, run, { ...flags, ...job }));
      }),
    );

  traces
    .command("check")
    .description(
      "check that every trace is grounded and solved, and that no world is an evaluation set's",
    )
    .argument("<dir>", "a folder of traces")
    .option("--episodes <sets>", "episode sets to compare with, beside the default one", list)
    .option("--threads <n>", "(default: one for each core)", positiveInteger)
    .action(
      action<CheckOptions>(async ({ flags, operands: [folder = ""], config, job }) => {
        const { checkTraces } = await import("../traces/check/check.js");
        return describeCheck(await checkTraces(config, folder, { ...flags, ...job }));
      }),
    );
}

async function describeFolder({ path, card }: TraceFolder): Promise<Output> {
  const { describeCounts } = await import("../traces/data-card.js");
  return {
    json: { path, ...card },
    text: [`${describeCounts(card)}, in ${path}`, ...card.caveats].join("\n"),
  };
}

function describeCheck(check: TraceCheck): Output {
  const { passed, trace_count, expected_count, with_all_facts, faults, examples } = check;
  const row = (test: string, failed: number): string[] => [
    test,
    ...[trace_count - failed, failed].map(grouped),
  ];
  const table = textTable(
    ["Test", "Pass", "Fail"],
    [
      row("Grounded", faults.ungrounded),
      row("Solved", faults.unsolved),
      row("True to its world", faults.unfaithful),
      row("World in no evaluation set", faults.shared_world),
    ],
  );
  const lines = [
    table,
    ...examples.map(({ path, line, message }) => `${path}, line ${line}: ${message}.`),
    ...(trace_count === expected_count
      ? []
      : [`The data card counts ${counted(expected_count, "trace")}: the files have changed.`]),
    `${passed ? "Passed" : "Failed"}: ${counted(trace_count, "trace")}, ${grouped(with_all_facts)} of which prove every fact.`,
  ];
  return {
    json: check,
    text: lines.join("\n"),
    exitCode: passed ? undefined : exitCodes.gateFailed,
  };
}
