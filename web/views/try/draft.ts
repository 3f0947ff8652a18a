import type { Json } from "../../../src/support/json.js";

/** As much of JSON Schema as tools use. */
export type Schema = {
  type?: string;
  description?: string;
  enum?: Json[];
  default?: Json;
  minimum?: number;
  maximum?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
};

/** What a person has typed into a form. A list of plain values is one text. */
export type Draft = string | undefined | Draft[] | { [name: string]: Draft };

/**
 * The arguments that a draft stands for.
 * What is blank is left out, and what is wrong is left for the server to name.
 */
export function argumentsOf(schema: Schema, draft: Draft): Json | undefined {
  if (draft === undefined) return undefined;
  const { type, items = {}, properties = {} } = schema;
  if (Array.isArray(draft)) {
    return draft.map((item) => argumentsOf(items, item)).filter((item) => item !== undefined);
  }
  if (typeof draft === "object") {
    const given = Object.entries(properties).flatMap(([name, inner]) => {
      const value = argumentsOf(inner, draft[name]);
      return value === undefined ? [] : [[name, value]];
    });
    return given.length === 0 ? undefined : Object.fromEntries(given);
  }
  const text = draft.trim();
  if (text === "") return undefined;
  // Names may hold spaces, and numbers can't.
  if (type === "array") {
    return argumentsOf(schema, text.split(isNumeric(items) ? /[\s,]+/ : /[\n,]/));
  }
  if (type === "boolean") return text === "true";
  return isNumeric(schema) && Number.isFinite(Number(text)) ? Number(text) : text;
}

export function isNumeric({ type }: Schema): boolean {
  return type === "number" || type === "integer";
}
