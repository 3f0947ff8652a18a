export type Fields = Record<string, unknown>;

/** `key=value` pairs on one line, without those that have no value. */
export function pairs(fields: Fields): string {
  let line = "";
  for (const key in fields) {
    const value = fields[key];
    if (value === undefined || value === null) continue;
    const text = typeof value === "object" ? JSON.stringify(value) : String(value);
    line += `${line && " "}${key}=${typeof value === "string" && text.includes(" ") && !text.includes('"') ? `"${text}"` : text}`;
  }
  return line;
}

/** A record without its undefined keys, so that it is the same after a trip through JSON. */
export function present(fields: Fields): Fields {
  if (!Object.values(fields).includes(undefined)) return fields;
  const result: Fields = {};
  for (const key in fields) if (fields[key] !== undefined) result[key] = fields[key];
  return result;
}

/** What a record is about, beside its host. */
export interface Parties {
  user?: string;
  src?: string;
  dst?: string;
}
