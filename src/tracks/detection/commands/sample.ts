import { type Command, Option } from "commander";
import { readCaveats } from "../../../support/caveats.js";
import { UserError } from "../../../support/errors.js";
import { counted } from "../../../support/text.js";
import { action, type Invocation, type Output } from "../../../terminal/action.js";
import { integer, positiveInteger } from "../../../terminal/flag-values.js";

interface SampleFlags {
  out: string;
  flows?: number;
  datasetHash?: string;
  unitsPerStratum?: number;
  seed?: number;
  force?: boolean;
}

const defaultUnitsPerStratum = 10;

export function addSampleCommand(program: Command): void {
  program
    .command("sample")
    .description(
      "synthesise a labelled flow corpus of any size, or cut a small one out of an index",
    )
    .requiredOption("--out <file>", "where to write: Parquet if it ends in .parquet, else CSV")
    .addOption(
      new Option("--flows <n>", "how many flows to synthesise (default: 40000)")
        .argParser(positiveInteger)
        .conflicts("datasetHash"),
    )
    .option("--dataset-hash <hash>", "cut from this index instead of synthesising")
    .option(
      "--units-per-stratum <n>",
      `units to cut from each of the six strata (default: ${defaultUnitsPerStratum})`,
      positiveInteger,
    )
    .option(
      "--seed <n>",
      "the same seed gives the same file (default: sampling.sample_seed)",
      integer,
    )
    .option("--force", "replace the file if it exists")
    .action(
      action<SampleFlags>((invocation) => {
        const { datasetHash } = invocation.flags;
        return datasetHash === undefined ? synthesise(invocation) : cut(invocation, datasetHash);
      }),
    );
}

async function synthesise({ flags, config, job }: Invocation<SampleFlags>): Promise<Output> {
  if (flags.unitsPerStratum !== undefined) {
    throw new UserError(
      "--units-per-stratum sizes a cut from an index: add --dataset-hash, or size a synthetic corpus with --flows.",
    );
  }
  const { bundledSample } = await import("../synthetic/sample.js");
  const { writeSyntheticCorpus } = await import("../synthetic/write-corpus.js");
  const {
    out: path,
    force,
    flows = bundledSample.flows,
    seed = config.sampling.sample_seed,
  } = flags;
  const summary = await writeSyntheticCorpus({ path, force, flows, seed }, job);
  const text = [
    `Wrote ${counted(summary.flow_count, "synthetic flow")} of ${counted(summary.capture_count, "network")} to ${path} (seed ${seed}).`,
    `Malicious: ${counted(summary.malicious_flow_count, "flow")} from ${counted(summary.attacking_host_count, "host")}.`,
    nextStep(path),
  ];
  return { json: { path, seed, synthetic: true, ...summary }, text: text.join("\n") };
}

async function cut({ flags, config, job }: Invocation<SampleFlags>, hash: string): Promise<Output> {
  const { findIndex } = await import("../truth/manifest.js");
  const { cutCorpus, saysSynthetic } = await import("../sampling/cut-corpus.js");
  const {
    out: path,
    force,
    unitsPerStratum = defaultUnitsPerStratum,
    seed = config.sampling.sample_seed,
  } = flags;
  const index = findIndex(config, hash);
  const { dataset_hash, caveats, unit_settings } = index.manifest;
  const summary = await cutCorpus(index, { path, force, unitsPerStratum, seed });
  const current: Record<string, unknown> = config.index;
  for (const [key, value] of Object.entries(unit_settings)) {
    if (current[key] !== value)
      job.log.warn(
        `Set index.${key} to ${value}, as the index had it, or the cut will give other units.`,
      );
  }
  for (const caveat of readCaveats(index.manifest).filter((one) => !saysSynthetic(one))) {
    job.log.warn(
      `The cut can't carry this note of the index, so pass it on with the file: ${caveat.text}`,
    );
  }
  const extra = summary.qualifying_unit_count;
  const text = [
    `Wrote ${counted(summary.flow_count, "flow")} of ${counted(summary.capture_count, "capture")} to ${path}, cut from ${dataset_hash} (seed ${seed}).`,
    ...Object.entries(summary.strata).map(
      ([stratum, count]) =>
        `  ${stratum.padEnd(24)} ${counted(count, "unit")}${count < unitsPerStratum ? " (the index has no more)" : ""}`,
    ),
    ...(extra > 0
      ? [`  and ${counted(extra, "unit")} that host_egress hosts need to keep their type`]
      : []),
    ...readCaveats(index.manifest).flatMap((caveat) => (saysSynthetic(caveat) ? caveat.text : [])),
    nextStep(path),
  ];
  return {
    json: { path, seed, source_dataset_hash: dataset_hash, ...summary, caveats },
    text: text.join("\n"),
  };
}

function nextStep(path: string): string {
  // Windows's cmd takes single quotes literally, and a path there holds no double ones.
  const quoted = process.platform === "win32" ? `"${path}"` : `'${path.replaceAll("'", "'\\''")}'`;
  return `Next: socbench build-index ${/^[\w./-]+$/.test(path) ? path : quoted}`;
}
