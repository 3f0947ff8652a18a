import { bounded } from "./cells.js";

const meanings = {
  unlabelled: {
    prefixes: ["background", "to-", "unlabel", "unknown", "from-background", "needmanuallabel"],
    words: [""],
  },
  benign: {
    prefixes: ["benign", "normal", "from-normal"],
    words: ["0", "0.0", "0,0", "0.00", "0,00", "false"],
  },
  malicious: {
    prefixes: ["malicious", "malware", "from-botnet"],
    words: ["1", "1.0", "1,0", "1.00", "1,00", "true"],
  },
};

/**
 * SQL for the label that some lower-case text stands for, or NULL if it is none of the known ones.
 */
export function meaningOf(word: string): string {
  const cases = Object.entries(meanings).map(([label, { prefixes, words }]) => {
    const tests = ["", "flow="].flatMap((lead) =>
      prefixes.map((prefix) => `${word} ^@ '${lead}${prefix}'`),
    );
    tests.push(
      `list_contains([${words.map((each) => `'${each}', 'flow=${each}'`).join(", ")}], ${word})`,
    );
    return `WHEN ${tests.join(" OR ")} THEN '${label}'::flow_label`;
  });
  return `CASE WHEN ${word} IS NULL THEN 'unlabelled'::flow_label ${cases.join(" ")} END`;
}

/** SQL for a cell of a label column, and for what `meaningOf` made of it. */
export interface LabelCell {
  text: string;
  isSet: string;
  meaning: string;
}

const noCell: LabelCell = { text: "NULL::VARCHAR", isSet: "false", meaning: "NULL" };

/**
 * SQL for a row's label, its family if it is malicious, and the text of a label that we don't know.
 */
export function labelsOf(cells: { label?: LabelCell; attack?: LabelCell; family: string }): {
  label: string;
  family: string;
  unknown: string;
} {
  const { label = noCell, attack = noCell, family } = cells;
  const fallback = cells.attack && !cells.label ? "benign" : "unlabelled";
  const result = `CASE WHEN ${attack.isSet} THEN coalesce(${attack.meaning}, 'malicious'::flow_label)
    ELSE coalesce(${label.meaning}, '${fallback}'::flow_label) END`;
  const namesNoFamily = `regexp_full_match(${attack.text}, '(?i)malicious|[\\d.,]+|true')`;
  const families = [
    `CASE WHEN ${attack.isSet} AND NOT ${namesNoFamily} THEN ${attack.text} END`,
    family,
    // IoT-23 writes "Malicious   C&C".
    `nullif(nullif(regexp_extract(${label.text}, '[\\s\u00a0]{2,}(.+)', 1), ''), '-')`,
  ];
  return {
    label: result,
    family: `CASE WHEN ${result} = 'malicious'::flow_label THEN ${bounded(`coalesce(${families.join(", ")})`, 64)} END`,
    unknown: `CASE WHEN ${label.meaning} IS NULL AND NOT (${attack.isSet}) THEN ${label.text} END`,
  };
}
