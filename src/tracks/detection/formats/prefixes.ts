import type { ByRole, HasColumn, TextOf } from "./format.js";

/**
 * Finds a layout's fields under any of the prefixes that its exports put before them, such as
 * `_source.`.
 */
export class Prefixes {
  constructor(private readonly prefixes: string[]) {}

  names(...names: string[]): string[] {
    return names.flatMap((name) => this.prefixes.map((prefix) => prefix + name));
  }

  columns(columns: ByRole<string[]>): ByRole<string[]> {
    return Object.fromEntries(
      Object.entries(columns).map(([role, names]) => [role, this.names(...names)]),
    );
  }

  has(has: HasColumn): HasColumn {
    return (...names) => has(...this.names(...names));
  }

  text(text: TextOf): TextOf {
    return (name) => firstOf(text, ...this.names(name));
  }

  /**
   * Whether a column has exactly this name. To `has`, `source.ip` is `source_ip` too, and `_time`
   * is `time`.
   */
  spells(columns: string[], name: string): boolean {
    const wanted = this.names(name).map((full) => full.toLowerCase());
    return columns.some((column) => wanted.includes(column.toLowerCase()));
  }
}

/** SQL for the first of these columns that is set in a row. */
export function firstOf(text: TextOf, ...names: string[]): string {
  return `coalesce(${names.map((name) => text(name)).join(", ")})`;
}
