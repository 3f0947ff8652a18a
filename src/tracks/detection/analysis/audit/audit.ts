import type { Config } from "../../../../config/schema.js";
import type { JobOptions } from "../../../../support/log.js";
import { chooseIndex } from "../../data.js";
import type { DatasetChoice } from "../../options.js";
import type { HostCounts } from "../../truth/probe-data.js";
import { findGiveaways, type Giveaway, type LookupShares } from "./giveaways.js";
import { type Probe, probeIndex } from "./probes.js";
import { playReferences, type References } from "./references.js";
import { auditWarnings } from "./warnings.js";

/** Whether a data set can tell contestants apart. */
export type DatasetAudit = {
  format_version: number;
  dataset_hash: string;
  flow_count: number;
  capture_count: number;
  strata: Record<string, number>;
  hosts: HostCounts;
  probes: Probe[];
  /** Features that could give injected attacks away. Empty unless attacks were injected. */
  tells: Giveaway[];
  /** Only if attacks were injected. */
  lookups?: LookupShares;
  warnings: string[];
  caveats: string[];
} & References;

export async function auditDataset(
  config: Config,
  choice: DatasetChoice,
  job: JobOptions = {},
): Promise<DatasetAudit> {
  const index = await chooseIndex(config, choice, job);
  const { dataset_hash, flow_count, captures, strata, caveats } = index.manifest;
  const { hosts, probes } = await probeIndex(index.path);
  const references: References =
    hosts.scorable > 0
      ? await playReferences(config, index, hosts.scorable_units, job)
      : { played: { mode: "all", unit_count: 0 }, floors: {}, ceiling: {} };
  const findings = {
    format_version: 1,
    dataset_hash,
    flow_count,
    capture_count: captures.length,
    strata,
    hosts,
    ...references,
    probes,
    ...(index.manifest.injection ? await findGiveaways(index.path) : { tells: [] }),
  };
  return { ...findings, warnings: auditWarnings(findings), caveats };
}
