import {
  about,
  bullets,
  fixed,
  interval,
  page,
  paragraph,
  unknown,
} from "../../../../results/wording.js";
import { counted } from "../../../../support/text.js";
import { textTable } from "../../../../support/text-table.js";
import { playedLabels } from "../../label-names.js";
import { unitTypesOf } from "../../unit-types.js";
import { lookupLeadSeconds } from "../../usual-services.js";
import type { DatasetAudit } from "./audit.js";
import type { LookupShares } from "./giveaways.js";
import { auditMetrics } from "./references.js";
import { giveawayWarnings } from "./warnings.js";

export function renderAudit(audit: DatasetAudit): string {
  const { dataset_hash, flow_count, capture_count, strata, hosts, warnings, caveats } = audit;
  const labels = [...playedLabels(strata), "unlabelled"];
  const size = `${counted(flow_count, "flow")} in ${counted(capture_count, "capture")}`;
  const units = counted(hosts.scorable_units, "scorable unit");
  const sources = `${units} from ${counted(hosts.scorable, "host")}`;
  const infected = `${about(hosts.infected)} of them infected`;
  const countsOf = (type: string) => labels.map((label) => about(strata[`${type}:${label}`] ?? 0));
  const rows = unitTypesOf(strata).map((type) => [type, ...countsOf(type)]);
  return page(
    paragraph(`Data set ${dataset_hash}: ${size}; ${sources}, ${infected}.`),
    textTable(["Units", ...labels], rows),
    renderReferences(audit),
    renderProbes(audit),
    renderGiveaways(audit),
    warnings.length > 0
      ? `Warnings:\n${bullets(warnings)}`
      : "No warnings: no one feature or floor comes near the ceiling, and the hosts are many.",
    caveats.map(paragraph).join("\n"),
  );
}

function renderReferences({ played, floors, ceiling }: DatasetAudit): string {
  if (played.unit_count === 0) return "";
  const rows = [...Object.entries(ceiling), ...Object.entries(floors)].map(([id, scores]) => {
    const [mcc, ...others] = auditMetrics.map(({ name }) => scores[name]);
    const bounds = mcc && mcc.value !== null ? interval(mcc, (bound) => fixed(bound, 2)) : unknown;
    return [id, fixed(mcc?.value), bounds, ...others.map((score) => fixed(score?.value))];
  });
  const [first = "", ...labels] = auditMetrics.map(({ label }) => label);
  const extent = played.mode === "all" ? "all" : "the full sample of";
  const units = `${extent} ${counted(played.unit_count, "unit")}`;
  const title = `Ceiling and floors, played on ${units} (~ marks a rough interval):`;
  return `${title}\n${textTable(["Contestant", first, "95% interval", ...labels], rows)}`;
}

function renderProbes({ probes }: DatasetAudit): string {
  if (probes.length === 0) return "";
  const rows = probes.map(({ feature, held_out, unit_mcc, flow_mcc, unit_mcc_same_hosts }) => [
    feature,
    held_out,
    ...[unit_mcc, flow_mcc, unit_mcc_same_hosts].map((mcc) => fixed(mcc)),
  ]);
  const title =
    "MCC of one feature alone, cross-validated. The last column is what memorising these hosts would be worth:";
  const headings = ["Feature", "Held out", "Units", "Flows", "Units, hosts seen"];
  return `${title}\n${textTable(headings, rows, 2)}`;
}

function renderGiveaways({ tells, lookups }: DatasetAudit): string {
  if (tells.length === 0) return "";
  const rows = tells.map((one) => [one.feature, one.kind, fixed(one.mcc), fixed(one.unseen_share)]);
  const title =
    "Synthetic attacks against the real flows of their hosts, with whole attacks held out:";
  const isHidden = giveawayWarnings(tells).length === 0;
  const verdict =
    "No single feature or formatting tell gives them away. Nor does a sequence or a combination.";
  const notes = [...(lookups ? describeLookups(lookups) : []), ...(isHidden ? [verdict] : [])];
  const headings = ["Feature", "Kind", "MCC", "Share with a value no real flow has"];
  return [title, textTable(headings, rows, 2), ...notes].join("\n");
}

function describeLookups({ real, injected }: LookupShares): string[] {
  if (real.share === null || injected.share === null) return [];
  const ofReal = `${Math.round(100 * real.share)}% of ${about(real.destinations)} real`;
  const ofInjected = `${Math.round(100 * injected.share)}% of ${about(injected.destinations)} injected`;
  return [
    `Web destinations first reached within ${lookupLeadSeconds} s of a DNS flow: ${ofReal}, ${ofInjected}.`,
  ];
}
