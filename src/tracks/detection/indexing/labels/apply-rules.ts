import ipaddr from "ipaddr.js";
import type { Caveat } from "../../../../support/caveats.js";
import { unique } from "../../../../support/collections.js";
import type { Database } from "../../../../support/database.js";
import { hashOf } from "../../../../support/hash.js";
import {
  type ColumnTypes,
  createTable,
  createView,
  dropTables,
  type Table,
  tableOfRows,
} from "../../../../support/tables.js";
import { counted } from "../../../../support/text.js";
import type { AddressRow, FlowRow, FlowTables } from "../../formats/tables.js";
import type { Labelling } from "../../truth/manifest.js";
import type { LabelRule } from "./read-rules.js";

export const rulesCaveat: Caveat = {
  kind: "labels",
  text: "Some labels come from a file of rules (--labels).",
};

const anyAddress = "*";

/**
 * Of the rules that match a flow, that of the highest rank wins. `source` and `destination` are
 * patterns.
 */
interface RankedRule extends Omit<LabelRule, "src_ip" | "dst_ip"> {
  rank: number;
  source: string;
  destination: string;
}

const ruleTypes: ColumnTypes<RankedRule> = {
  rank: "INTEGER",
  line: "BIGINT",
  source: "VARCHAR",
  destination: "VARCHAR",
  dst_port: "INTEGER",
  from: "BIGINT",
  to: "BIGINT",
  label: "VARCHAR",
  family: "VARCHAR",
};

/** An address of the flows, and a pattern of the rules that it fits. */
type AddressFit = AddressRow & { pattern: string };

const isSubnet = (address: string | null): address is string => address?.includes("/") === true;

/**
 * Widest first: by the cells that a rule fills, then by its subnets, then by its window. Of equals,
 * the later wins.
 */
function rankRules(rules: readonly LabelRule[]): RankedRule[] {
  function bits(address: string | null): number {
    if (address === null) return 0;
    return isSubnet(address) ? ipaddr.parseCIDR(address)[1] : 129;
  }
  const cells = (rule: LabelRule): number =>
    [rule.src_ip, rule.dst_ip, rule.dst_port, rule.from ?? rule.to].filter((cell) => cell !== null)
      .length;
  const prefixes = (rule: LabelRule): number => bits(rule.src_ip) + bits(rule.dst_ip);
  const window = ({ from, to }: LabelRule): number => (to ?? 2 ** 53) - (from ?? 0);
  const ordered = rules.toSorted(
    (a, b) =>
      cells(a) - cells(b) || prefixes(a) - prefixes(b) || window(b) - window(a) || a.line - b.line,
  );
  return ordered.map(({ src_ip, dst_ip, ...rule }, rank) => ({
    ...rule,
    rank,
    source: src_ip ?? anyAddress,
    destination: dst_ip ?? anyAddress,
  }));
}

async function fitSubnets(
  database: Database,
  addresses: Table<AddressRow>,
  rules: readonly LabelRule[],
): Promise<Table<AddressFit>> {
  const subnets = unique(rules.flatMap((rule) => [rule.src_ip, rule.dst_ip]).filter(isSubnet));
  const ranges = subnets.map((pattern) => ({ pattern, range: ipaddr.parseCIDR(pattern) }));
  const all = ranges.length > 0 ? await database.rows<AddressRow>(`FROM ${addresses}`) : [];
  const fits = all.flatMap(({ address }) => {
    const parsed =
      /[.:]/.test(address) && ipaddr.isValid(address) ? ipaddr.parse(address) : undefined;
    const fitting = ranges.filter(
      ({ range }) => parsed?.kind() === range[0].kind() && parsed.match(range),
    );
    return fitting.map(({ pattern }) => ({ address, pattern }));
  });
  return tableOfRows(database, "subnet_fits", { address: "VARCHAR", pattern: "VARCHAR" }, fits);
}

/**
 * Gives each real flow the label of the narrowest rule that it matches. `infected` says less than `malicious`, so it
 * never replaces that label of a file's. `file` is the name of the rules' file.
 */
export async function applyRules<Row extends FlowRow>(
  database: Database,
  { flows, addresses }: FlowTables<Row>,
  file: string,
  given: readonly LabelRule[],
): Promise<{ flows: Table<Row>; labelling: Labelling }> {
  const rules = await tableOfRows(database, "rules", ruleTypes, rankRules(given));
  const subnetFits = await fitSubnets(database, addresses, given);
  const fits = await createTable<AddressFit>(
    database,
    "address_fits",
    `FROM (SELECT address, unnest([address, '${anyAddress}']) AS pattern FROM ${addresses} UNION ALL FROM ${subnetFits})
    WHERE pattern IN (SELECT unnest([source, destination]) FROM ${rules})`,
  );
  // Going by patterns makes this a join on equal keys, so a long list of addresses costs no more
  // than a short one.
  const matches = await createTable(
    database,
    "matches",
    `SELECT origin, rank FROM ${flows} AS flows
      JOIN ${fits} AS sources ON src_ip = sources.address
      JOIN ${fits} AS destinations ON dst_ip = destinations.address
      JOIN ${rules} AS rules ON source = sources.pattern AND destination = destinations.pattern
    WHERE origin >= 0 AND (rules.dst_port IS NULL OR rules.dst_port = flows.dst_port)
      AND start_us BETWEEN coalesce("from", start_us) AND coalesce("to", start_us)
      AND NOT (rules.label = 'infected' AND flows.label = 'malicious')`,
  );
  const winners = await createTable(
    database,
    "winners",
    `SELECT origin, max(rank) AS rank FROM ${matches} GROUP BY origin`,
  );
  const labelled = await createView<Row>(
    database,
    "labelled_flows",
    `SELECT flows.* REPLACE (coalesce(rules.label::flow_label, flows.label) AS label,
      CASE WHEN coalesce(rules.label, 'malicious') = 'malicious'
        THEN coalesce(rules.family, flows.family) END AS family)
    FROM ${flows} AS flows LEFT JOIN ${winners} USING (origin) LEFT JOIN ${rules} AS rules USING (rank)`,
  );

  const countByRule = (table: string): string =>
    `(SELECT rank, count(*) AS flows FROM ${table} GROUP BY rank)`;
  const counts = await database.rows<Labelling["rules"][number]>(`
    SELECT line, label, family, coalesce(matched.flows, 0) AS flows_matched, coalesce(won.flows, 0) AS flows_labelled
    FROM ${rules} LEFT JOIN ${countByRule(matches)} AS matched USING (rank)
      LEFT JOIN ${countByRule(winners)} AS won USING (rank)
    ORDER BY line`);
  await dropTables(database, matches, fits, subnetFits);
  const rules_hash = hashOf(given.map(({ line: _, ...rule }) => rule));
  return { flows: labelled, labelling: { file, rules_hash, rules: counts } };
}

/** Names the rules that did nothing. */
export function ruleWarnings({ file, rules }: Labelling, timezone = "UTC"): string[] {
  function about(idle: Labelling["rules"], what: string): string[] {
    if (idle.length === 0) return [];
    const numbers = idle.slice(0, 10).map(({ line }) => line);
    const lines = `${idle.length > 1 ? "lines" : "line"} ${numbers.join(", ")}${idle.length > 10 ? " and more" : ""}`;
    return [`${file}, ${lines}: ${counted(idle.length, "rule")} ${what}.`];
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
