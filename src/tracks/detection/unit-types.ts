import { unique } from "../../support/collections.js";
import type { Database } from "../../support/database.js";
import { messageOf, UserError } from "../../support/errors.js";
import { Registry } from "../../support/registry.js";
import { createTable, type Table } from "../../support/tables.js";
import type { UnitType } from "./flow.js";
import type { UnitSettings } from "./indexing/unit-settings.js";

/** A way to cut a source's flows into units. Each source has one type: the last in the registry that claims it. */
export interface UnitTypeDefinition {
  readonly name: string;
  /** What its units' ids begin with, before a dash. */
  readonly idPrefix: string;
  /** A unit for each destination, or for each window of time in which the source is active. */
  readonly cutBy: "destination" | "window";
  /**
   * An SQL condition on a source's `flow_count`, `distinct_destinations` and `peak_fan_out` (the most destinations
   * that it reached in one window). It can see no label.
   */
  claims(settings: UnitSettings): string;
}

const builtIn: UnitTypeDefinition[] = [
  { name: "pair_timeline", idPrefix: "pt", cutBy: "destination", claims: () => "true" },
  {
    name: "host_egress",
    idPrefix: "he",
    cutBy: "window",
    claims: (settings) => `peak_fan_out >= ${settings.host_egress_fanout_K}`,
  },
];

export const unitTypeDefinitions = new Registry<UnitTypeDefinition>("unit type", builtIn);

/** A type as it stood when an index was built. */
export type AddedUnitType = Omit<UnitTypeDefinition, "claims"> & { claims: string };

/** The types that plugins added. With the settings, they decide an index's units. */
export function addedUnitTypes(settings: UnitSettings): AddedUnitType[] {
  const all = unitTypeDefinitions.all();
  return all.slice(builtIn.length).map((type) => {
    const { name, idPrefix, cutBy } = type;
    const isWord = (text: unknown): boolean =>
      typeof text === "string" && /^[a-z][a-z\d_]*$/.test(text);
    if (
      !isWord(name) ||
      !isWord(idPrefix) ||
      all.some((other) => other !== type && other.idPrefix === idPrefix)
    ) {
      throw new UserError(
        `The unit type "${name}" needs a name and an idPrefix of its own, made of lower-case letters, digits and _.`,
      );
    }
    if (!["destination", "window"].includes(cutBy) || typeof type.claims !== "function")
      throw new UserError(
        `The unit type "${name}" needs a function claims, and cutBy "destination" or "window".`,
      );
    return { name, idPrefix, cutBy, claims: type.claims(settings) };
  });
}

/** The types of an index, from its counts by `<unit_type>:<gold_label>`. Reading one needs no plugin. */
export function unitTypesOf(strata: Record<string, number>): UnitType[] {
  return unique([
    "host_egress",
    "pair_timeline",
    ...Object.keys(strata).map((name) => name.split(":")[0] ?? name),
  ]);
}

/** A source that a unit type other than the first has claimed. `type` is that type's place in the registry. */
export interface TypedSource {
  capture: number | string;
  src: number | string;
  type: number;
  fans_out: true | null;
}

/** Finds the type of each source. `visits` has a row for each `capture src dst bucket`, with `flows`. */
export async function typeSources(
  database: Database,
  visits: string,
  settings: UnitSettings,
): Promise<Table<TypedSource>> {
  const types = unitTypeDefinitions
    .all()
    .map((type, id) => ({ ...type, id, claims: type.claims(settings) }));
  for (const { name, claims } of addedUnitTypes(settings)) {
    await database
      .run(
        `FROM (SELECT 1 AS flow_count, 1 AS distinct_destinations, 1 AS peak_fan_out) WHERE (${claims})`,
      )
      .catch((error) => {
        const cause = messageOf(error).split("\n")[0];
        throw new UserError(
          `The unit type "${name}" claims "${claims}", which fails (${cause}): give an SQL condition on flow_count, distinct_destinations and peak_fan_out.`,
        );
      });
  }
  // Counting distinct values is slow, so it is done only for a type that asks.
  const destinations = types.some(({ claims }) => /distinct_destinations/i.test(claims))
    ? `JOIN (SELECT capture, src, count(DISTINCT dst) AS distinct_destinations FROM ${visits} GROUP BY ALL) USING (capture, src)`
    : "";
  const claimed = types.toReversed().map(({ claims, id }) => `WHEN (${claims}) THEN ${id}`);
  const byWindow = types.filter(({ cutBy }) => cutBy === "window").map(({ id }) => id);
  return createTable(
    database,
    "typed",
    `SELECT capture, src, CASE ${claimed.join(" ")} END AS type, CASE WHEN type IN (${byWindow}) THEN true END AS fans_out
    FROM (SELECT capture, src, sum(flows) AS flow_count, max(fan_out) AS peak_fan_out
      FROM (SELECT capture, src, sum(flows)::BIGINT AS flows, count(*) AS fan_out FROM ${visits} GROUP BY capture, src, bucket)
      GROUP BY ALL) ${destinations}
    WHERE type > 0`,
  );
}
