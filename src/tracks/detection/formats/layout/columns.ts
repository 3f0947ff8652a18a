import { UserError } from "../../../../support/errors.js";
import { suggestion } from "../../../../support/suggest.js";
import { canonical } from "../canonical.js";
import {
  type ByRole,
  type FileHead,
  type FlowFormat,
  type HasColumn,
  type Role,
  roles,
} from "../format.js";
import type { ReadOptions } from "../options.js";
import { formats, laterFormats } from "../registry.js";

/** A column's name without its case, padding and punctuation. */
export function keyOf(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "") || name.trim();
}

export function hasColumn(names: string[]): HasColumn {
  const keys = new Set(names.map(keyOf));
  return (...wanted) => wanted.some((name) => keys.has(keyOf(name)));
}

/** The role that a key of the user's `columns:` or `normalization_aliases` stands for. */
export function roleNamed(name: string): Role | undefined {
  return roles.find((role) => keyOf(role) === keyOf(name));
}

/** The user's `columns:`, checked. */
export function mappedColumns({ columns = {} }: ReadOptions): ByRole<string> {
  const entries = Object.entries(columns).map(([name, column]) => {
    const role = roleNamed(name);
    if (role) return [role, column];
    const advice = roleNamed(column)
      ? `write "${column}: ${name}", the field first`
      : suggestion(name, roles);
    throw new UserError(`"${name}" under "columns:" is not a field of a flow: ${advice}.`);
  });
  return Object.fromEntries(entries);
}

/** Roles that give the same field, of which a file needs one. */
export function fieldOf(role: string): string {
  return role.replace(/_(s|ms|us)$/, "");
}

/** A total adds nothing to a file that counts what the source sent. */
function quantityOf(role: string): string {
  return fieldOf(role).replace(/_total$/, "_out");
}

/** The name of the file's column for each role that it has one for. */
export function columnsByRole(
  format: FlowFormat,
  has: HasColumn,
  options: ReadOptions,
): ByRole<string> {
  const mapped = Object.entries(mappedColumns(options)).filter(([, column]) => has(column));
  const found: ByRole<string> = Object.fromEntries(mapped);
  const taken = hasColumn(mapped.map(([, column]) => column));

  function find(role: Role, names: string[], groupOf: (role: string) => string): void {
    if (Object.keys(found).some((other) => groupOf(other) === groupOf(role))) return;
    const column = names.find((name) => has(name) && !taken(name));
    if (column !== undefined) found[role] = column;
  }

  const aliases = format === canonical ? options.aliases : undefined;
  for (const role of roles)
    find(role, [...(format.columns[role] ?? []), ...(aliases?.[role] ?? [])], fieldOf);
  if (options.asFirstRelease) return found;
  for (const role of roles) find(role, format.fallbackColumns?.[role] ?? [], quantityOf);
  return found;
}

/** The formats to try, in order. */
export function candidateFormats({ format, asFirstRelease }: ReadOptions): FlowFormat[] {
  if (format !== undefined) return [formats.get(format)];
  const leftOut = asFirstRelease ? [canonical, ...laterFormats] : [canonical];
  return [...formats.all().filter((other) => !leftOut.includes(other)), canonical];
}

export function recognise(
  names: string[],
  head: FileHead,
  options: ReadOptions,
): FlowFormat | undefined {
  const has = hasColumn(names);
  return candidateFormats(options).find((format) => {
    if (format.recognises(has, { ...head, names })) return true;
    if (format !== canonical && options.format === undefined) return false;
    const found = columnsByRole(format, has, options);
    return found.src_ip !== undefined && found.dst_ip !== undefined;
  });
}
