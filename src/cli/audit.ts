import { type Command, Option } from "commander";
import type { DatasetChoice } from "../tracks/detection/plan.js";
import { action, type Invocation, type Output } from "./action.js";

type Flags = DatasetChoice & { episodes?: string };

export function addAuditCommand(program: Command): void {
  program
    .command("audit")
    .description("say whether a data set can tell contestants apart: its floors, ceiling and shortcuts")
    .option("--dataset-hash <hash>", "an index, by its hash or a unique prefix")
    .option("--dataset <name|path>", "a data set to index first, if need be (default: sample)")
    .addOption(new Option("--episodes <set>", "audit an episode set instead").conflicts(["dataset", "datasetHash"]))
    .action(
      action<Flags>((invocation) => {
        const { episodes } = invocation.flags;
        return episodes === undefined ? auditFlows(invocation) : auditEpisodes(episodes, invocation);
      }),
    );
}

async function auditEpisodes(set: string, { config, job }: Invocation<Flags>): Promise<Output> {
  const [{ auditEpisodeSet }, { renderEpisodeAudit }] = await Promise.all([
    import("../tracks/investigation/audit/audit.js"),
    import("../tracks/investigation/audit/render.js"),
  ]);
  const audit = await auditEpisodeSet(config, set, job);
  return { json: audit, text: renderEpisodeAudit(audit) };
}

async function auditFlows({ flags, config, job }: Invocation<Flags>): Promise<Output> {
  const [{ auditDataset }, { renderAudit }] = await Promise.all([
    import("../tracks/detection/analysis/audit/audit.js"),
    import("../tracks/detection/analysis/audit/render.js"),
  ]);
  const audit = await auditDataset(config, flags, job);
  return { json: audit, text: renderAudit(audit) };
}
