import { BadRecordError } from "./damage.js";
import type { Attribute, Element, Part } from "./elements.js";
import { type Budget, checkDepth } from "./limits.js";
import type { Scalar } from "./values.js";

export type Json = Scalar | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

type Content = Scalar | Scalar[];

/** What a record puts in one place of a template. */
export type Value = Content | Fragment;

interface Scope {
  values: Value[];
  budget: Budget;
}

/** Adds an element, filled with a record's values, to the JSON of its parent. */
export type Template = (parent: JsonObject, scope: Scope, depth: number) => void;

/** A piece of XML: a whole event, or a value that holds elements. */
export class Fragment {
  private readonly instances: { template: Template; values: Value[] }[] = [];

  push(template: Template, values: Value[]): void {
    this.instances.push({ template, values });
  }

  addTo(parent: JsonObject, budget: Budget, depth: number): void {
    for (const { template, values } of this.instances) template(parent, { values, budget }, depth);
  }
}

/** What any element, attribute or value costs the budget, beside its text. */
const itemCost = 8;

const isEmpty = (content: Content): boolean =>
  content === null || content === "" || (Array.isArray(content) && content.length === 0);

/** A key that is taken gets a number, as `Name_1`, so that no value is lost. */
function add(object: JsonObject, name: string, value: Json, budget: Budget): void {
  let key = name;
  for (let repeat = 1; Object.hasOwn(object, key); repeat++) {
    key = `${name}_${repeat}`;
    budget.spend(key.length);
  }
  budget.spend(itemCost + key.length);
  if (key !== "__proto__") object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

function partValue(part: Part, { values, budget }: Scope): Value {
  const value = typeof part === "string" ? part : values[part];
  if (value === undefined) throw new BadRecordError("it has fewer values than its template");
  if (Array.isArray(value)) for (const item of value) budget.spend(costOf(item));
  budget.spend(costOf(value));
  return value;
}

const costOf = (value: Value): number => itemCost + (typeof value === "string" ? value.length : 0);

/** One value keeps its type, and several are joined as text. Values that hold elements go to `nested`. */
function contentOf(parts: Part[], scope: Scope, nested?: Fragment[]): Content {
  let content: Content = null;
  for (const part of parts) {
    const value = partValue(part, scope);
    if (value instanceof Fragment) {
      if (!nested) throw new BadRecordError("it has XML inside an attribute");
      nested.push(value);
    } else if (isEmpty(content)) {
      content = value;
    } else if (!isEmpty(value)) {
      content = `${content}${value}`;
    }
  }
  return content;
}

/** Empty attributes are left out. Null where none is left. */
function attributesOf(attributes: Attribute[], scope: Scope): JsonObject | null {
  let json: JsonObject | null = null;
  for (const { name, parts } of attributes) {
    const content = contentOf(parts, scope);
    if (isEmpty(content)) continue;
    json ??= {};
    add(json, name, content, scope.budget);
  }
  return json;
}

/** An element with only text is that text. Any other is an object, with `#attributes` and `#text` beside its children. */
function compileBody({ attributes, parts, children }: Element): (scope: Scope, depth: number) => Json {
  const templates = children.map(compileElement);
  return (scope, depth) => {
    checkDepth(depth);
    const nested: Fragment[] = [];
    const content = contentOf(parts, scope, nested);
    const attributeValues = attributesOf(attributes, scope);
    if (!attributeValues && templates.length === 0 && nested.length === 0) return content;
    const json: JsonObject = {};
    if (attributeValues) json["#attributes"] = attributeValues;
    for (const template of templates) template(json, scope, depth + 1);
    for (const fragment of nested) fragment.addTo(json, scope.budget, depth + 1);
    if (!isEmpty(content)) add(json, "#text", content, scope.budget);
    return json;
  };
}

const isObject = (json: Json | undefined): json is JsonObject =>
  typeof json === "object" && json !== null && !Array.isArray(json);

/** Data elements with no name share one key: `Data: {"#text": [first, second]}`, or the text itself for one. */
function addUnnamedData(parent: JsonObject, json: Json, budget: Budget): void {
  const items = Array.isArray(json) ? json : [json];
  for (const item of items.length > 0 ? items : [""]) {
    const data = parent.Data;
    const earlier = isObject(data) ? data["#text"] : undefined;
    if (!isObject(data) || earlier === undefined) add(parent, "Data", { "#text": item ?? "" }, budget);
    else if (Array.isArray(earlier)) earlier.push(item ?? "");
    else data["#text"] = [earlier, item ?? ""];
  }
}

/** `<Data Name="User">x</Data>` becomes `User: "x"`. */
function compileData(element: Element): Template {
  const nameParts = element.attributes.find(({ name }) => name === "Name")?.parts ?? [];
  const attributes = element.attributes.filter(({ name }) => name !== "Name");
  const body = compileBody({ ...element, attributes });
  return (parent, scope, depth) => {
    const name = contentOf(nameParts, scope);
    const json = body(scope, depth);
    if (isEmpty(name)) addUnnamedData(parent, json, scope.budget);
    else add(parent, String(name), json ?? "", scope.budget);
  };
}

export function compileElement(element: Element): Template {
  if (element.name === "Data") return compileData(element);
  const body = compileBody(element);
  return (parent, scope, depth) => {
    const json = body(scope, depth);
    add(parent, element.name, json === "" ? null : json, scope.budget);
  };
}
