import ipaddr from "ipaddr.js";
import { unique } from "../../../../support/collections.js";
import type { Database } from "../../../../support/database.js";
import { hashOf } from "../../../../support/hash.js";
import { counted } from "../../../../support/text.js";
import type { Labelling } from "../../truth/manifest.js";
import type { LabelRule } from "./read-rules.js";

export const rulesCaveat = "Some labels come from a file of rules (--labels).";

const anyAddress = "*";

const isSubnet = (address: string | null): address is string => address?.includes("/") === true;

/** Widest first: by the cells that a rule fills, then by its subnets, then by its window. Of equals, the later wins. */
function byNarrowness(rules: readonly LabelRule[]): LabelRule[] {
  const bits = (address: string | null): number =>
    isSubnet(address) ? ipaddr.parseCIDR(address)[1] : address ? 129 : 0;
  const cells = (rule: LabelRule): number =>
    [rule.src_ip, rule.dst_ip, rule.dst_port, rule.from ?? rule.to].filter((cell) => cell !== null).length;
  const prefixes = (rule: LabelRule): number => bits(rule.src_ip) + bits(rule.dst_ip);
  const window = ({ from, to }: LabelRule): number => (to ?? 2 ** 53) - (from ?? 0);
  return rules.toSorted(
    (a, b) => cells(a) - cells(b) || prefixes(a) - prefixes(b) || window(b) - window(a) || a.line - b.line,
  );
}

/** Makes `covers`: each address of the flows, with each `pattern` of the rules that it fits. */
async function coverAddresses(database: Database, rules: readonly LabelRule[]): Promise<void> {
  const subnets = unique(rules.flatMap((rule) => [rule.src_ip, rule.dst_ip]).filter(isSubnet));
  const ranges = subnets.map((pattern) => ({ pattern, range: ipaddr.parseCIDR(pattern) }));
  const addresses = ranges.length > 0 ? await database.rows<{ address: string }>("SELECT address FROM addresses") : [];
  const inSubnets = addresses.flatMap(({ address }) => {
    const parsed = /[.:]/.test(address) && ipaddr.isValid(address) ? ipaddr.parse(address) : undefined;
    const fitting = ranges.filter(({ range }) => parsed?.kind() === range[0].kind() && parsed.match(range));
    return fitting.map(({ pattern }) => ({ address, pattern }));
  });
  await database.run(
    `CREATE TABLE covers AS FROM (
      SELECT address, unnest([address, '${anyAddress}']) AS pattern FROM addresses
      UNION ALL SELECT unnest(from_json($found, '[{"address": "VARCHAR", "pattern": "VARCHAR"}]'), recursive := true))
    WHERE pattern IN (SELECT unnest([source, destination]) FROM rules)`,
    { found: JSON.stringify(inSubnets) },
  );
}

/** Makes the view `ruled_flows`: `flows`, each real one with the label of the narrowest rule that it matches. */
export async function applyRules(database: Database, file: string, rules: readonly LabelRule[]): Promise<Labelling> {
  await database.run(
    `CREATE TABLE rules AS SELECT * EXCLUDE (src_ip, dst_ip), coalesce(src_ip, '${anyAddress}') AS source,
      coalesce(dst_ip, '${anyAddress}') AS destination
    FROM (SELECT unnest(from_json($rules, '[{"rank": "INTEGER", "line": "BIGINT", "src_ip": "VARCHAR", "dst_ip": "VARCHAR",
      "dst_port": "INTEGER", "from": "BIGINT", "to": "BIGINT", "label": "VARCHAR", "family": "VARCHAR"}]'), recursive := true))`,
    { rules: JSON.stringify(byNarrowness(rules).map((rule, rank) => ({ ...rule, rank }))) },
  );
  await coverAddresses(database, rules);
  // Going by patterns makes this a join on equal keys, so a long list of addresses costs no more than a short one.
  await database.run(`
    CREATE TABLE matches AS SELECT origin, rank
    FROM flows JOIN covers AS sources ON src_ip = sources.address JOIN covers AS destinations ON dst_ip = destinations.address
      JOIN rules ON source = sources.pattern AND destination = destinations.pattern
    WHERE origin >= 0 AND (rules.dst_port IS NULL OR rules.dst_port = flows.dst_port)
      AND start_us BETWEEN coalesce("from", start_us) AND coalesce("to", start_us);
    CREATE TABLE winners AS SELECT origin, max(rank) AS rank FROM matches GROUP BY origin;
    CREATE VIEW ruled_flows AS SELECT flows.* REPLACE (coalesce(rules.label::flow_label, flows.label) AS label,
      CASE WHEN coalesce(rules.label, 'malicious') = 'malicious' THEN coalesce(rules.family, flows.family) END AS family)
    FROM flows LEFT JOIN winners USING (origin) LEFT JOIN rules USING (rank)`);
  const tally = (table: string): string => `(SELECT rank, count(*) AS flows FROM ${table} GROUP BY rank) AS ${table}`;
  const counts = await database.rows<Labelling["rules"][number]>(`
    SELECT line, label, family, coalesce(matches.flows, 0) AS flows_matched, coalesce(winners.flows, 0) AS flows_labelled
    FROM rules LEFT JOIN ${tally("matches")} USING (rank) LEFT JOIN ${tally("winners")} USING (rank) ORDER BY line`);
  await database.run("DROP TABLE matches; DROP TABLE covers");
  return { file, rules_hash: hashOf(rules.map(({ line: _, ...rule }) => rule)), rules: counts };
}

/** Names the rules that did nothing. */
export function ruleWarnings({ file, rules }: Labelling, timezone = "UTC"): string[] {
  function about(idle: Labelling["rules"], what: string): string[] {
    const lines =
      idle
        .slice(0, 10)
        .map(({ line }) => line)
        .join(", ") + (idle.length > 10 ? " and more" : "");
    return idle.length > 0
      ? [`${file}, ${idle.length > 1 ? "lines" : "line"} ${lines}: ${counted(idle.length, "rule")} ${what}.`]
      : [];
  }
  return [
    ...(rules.length === 0 ? [`${file} holds no rules, so no label was changed.`] : []),
    ...about(
      rules.filter((rule) => rule.flows_matched === 0),
      `matched no flow. Check addresses and times: those with no zone were read as ${timezone}`,
    ),
    ...about(
      rules.filter((rule) => rule.flows_matched > 0 && rule.flows_labelled === 0),
      "labelled nothing, because narrower or later rules match the same flows",
    ),
  ];
}
