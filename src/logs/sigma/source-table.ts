import { sqlText } from "../../support/database.js";
import { fieldSql } from "./field-names.js";
import type { EventSource } from "./log-sources.js";
import { addressSql } from "./networks.js";
import type { Field } from "./rule.js";
import { channelsOf, type EventType } from "./survey.js";

/** How a field's text is made ready for a kind of test. What can't be read so becomes NULL. */
const forms = {
  text: (text: string) => text,
  lower: (text: string) => `lower(${text})`,
  address: addressSql,
  number: (text: string) => `CASE
    WHEN regexp_full_match(${text}, '0[xX][0-9a-fA-F]+') THEN TRY_CAST(${text} AS UBIGINT)::DOUBLE
    WHEN regexp_matches(${text}, '\\d') THEN TRY_CAST(${text} AS DOUBLE) END`,
  // Sigma converts no time zone, so any offset is cut off.
  time: (text: string) => `TRY_CAST(left(${text}, 19) AS TIMESTAMP)`,
};

const allValues = "array_to_string(json_extract_string(fields, '$.*'), chr(10))";

/**
 * The table `sigma_events` for one source: its events, with a column for each field that rules ask for. JSON is then
 * parsed, and text put in small letters, once for all rules. A rule's names only look fields up, and never reach SQL.
 */
export class SourceTable {
  /** The events' own field names, by each name that a rule may use for them. */
  private readonly ownNames = new Map<string, string[]>();
  private readonly pointers: string[] = [];
  /** By their SQL. */
  private readonly columns = new Map<string, string>();

  constructor(
    readonly source: EventSource,
    types: EventType[],
  ) {
    for (const own of new Set(types.flatMap(({ fieldNames }) => fieldNames))) {
      for (const name of new Set([own, own.replaceAll(" ", ""), own.replaceAll(" ", "_")])) {
        const others = this.ownNames.get(name) ?? [];
        this.ownNames.set(name, name === own ? [own, ...others] : [...others, own]);
      }
    }
  }

  /** The name of a field's column, or null if no event has the field. */
  column(field: Field, form: keyof typeof forms): string | null {
    const text =
      field === null ? allValues : fieldSql(field, this.source, (name) => this.read(name));
    if (text === null) return null;
    const sql = forms[form](text);
    if (!this.columns.has(sql)) this.columns.set(sql, `c${this.columns.size}`);
    return this.columns.get(sql) as string;
  }

  /** Makes the table, with the columns asked for so far. Events that are alike in all of them share a row. */
  createSql(): string {
    const columns = [...this.columns].map(([sql, name]) => `${sql} AS ${name}`);
    const texts =
      this.pointers.length > 0
        ? `json_extract_string(fields, [${this.pointers.join(", ")}])`
        : "NULL";
    columns.push("string_agg(event_id::VARCHAR, ',') AS event_ids");
    return `CREATE OR REPLACE TABLE sigma_events AS SELECT ${columns.join(", ")}
      FROM (SELECT event_id, fields, ${texts} AS texts FROM events WHERE ${this.filterSql()}) GROUP BY ALL`;
  }

  private read(name: string): string | null {
    const texts = this.ownNames.get(name)?.map((own) => {
      const pointer = sqlText(`/${own.replaceAll("~", "~0").replaceAll("/", "~1")}`);
      if (!this.pointers.includes(pointer)) this.pointers.push(pointer);
      return `texts[${this.pointers.indexOf(pointer) + 1}]`;
    });
    return texts ? `coalesce(${texts.join(", ")})` : null;
  }

  private filterSql(): string {
    const { codes, provider } = this.source;
    const channels = channelsOf(this.source);
    const tests = [codes ? `event_code IN (${codes.join(", ")})` : "event_code IS NOT NULL"];
    if (channels) tests.push(`lower(channel) IN (${channels.map(sqlText).join(", ")})`);
    if (provider) tests.push(`lower(provider) = ${sqlText(provider.toLowerCase())}`);
    return tests.join(" AND ");
  }
}
