import { BadRecordError } from "./damage.js";
import type { Attribute, Element, Part } from "./elements.js";
import { addKey, type Json, type JsonObject, oneOrList } from "./json.js";
import { type Budget, checkDepth } from "./limits.js";
import type { Scalar } from "./values.js";

type Content = Scalar | Scalar[];

/** A piece of XML, as templates with their values: a whole event, or a value that holds elements. */
export class Fragment {
  readonly instances: { template: Template; values: Value[] }[] = [];
}

/** What a record puts in one place of a template. */
export type Value = Content | Fragment;

/** An element whose JSON is being built. */
interface Parent {
  json: JsonObject;
  depth: number;
  budget: Budget;
  /** True for EventData and UserData, whose Data elements are the event's fields. */
  holdsFields: boolean;
  unnamedFields: Json[] | null;
}

/** Adds an element, filled with a record's values, to its parent. */
export type Template = (parent: Parent, values: Value[]) => void;

type Body = (parent: Parent, values: Value[]) => Json;
type Repeats = (parent: Parent, values: Value[]) => Json[] | null;

const isEmpty = (content: Content): boolean =>
  content === null || content === "" || (Array.isArray(content) && content.length === 0);

const isPlace = (part: Part): part is number => typeof part === "number";

function partValue(part: Part, values: Value[], budget: Budget): Value {
  const value = typeof part === "string" ? part : values[part];
  if (value === undefined) throw new BadRecordError("it has fewer values than its template");
  if (Array.isArray(value)) for (const item of value) budget.spendOn(item);
  budget.spendOn(value);
  return value;
}

/** One value keeps its type, and several are joined as text. Values that hold elements go to `nested`. */
function contentOf(parts: Part[], values: Value[], budget: Budget, nested?: Fragment[]): Content {
  let content: Content = null;
  for (const part of parts) {
    const value = partValue(part, values, budget);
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
function attributesOf(attributes: Attribute[], values: Value[], budget: Budget): JsonObject | null {
  let json: JsonObject | null = null;
  for (const { name, parts } of attributes) {
    const content = contentOf(parts, values, budget);
    if (isEmpty(content)) continue;
    json ??= {};
    addKey(json, name, content, budget);
  }
  return json;
}

function addFragment(parent: Parent, { instances }: Fragment): void {
  for (const { template, values } of instances) template(parent, values);
}

/** An element with only text is that text. Any other is an object: `#attributes`, `#text` and its children. */
function compileBody({ name, attributes, parts }: Element, templates: Template[]): Body {
  const holdsFields = name === "EventData" || name === "UserData";
  return ({ budget, depth }, values) => {
    checkDepth(depth);
    const nested: Fragment[] = [];
    const content = contentOf(parts, values, budget, nested);
    const attributeValues = attributesOf(attributes, values, budget);
    if (!attributeValues && templates.length === 0 && nested.length === 0) return content;
    const json: JsonObject = {};
    if (attributeValues) json["#attributes"] = attributeValues;
    if (!isEmpty(content)) json["#text"] = content;
    const self: Parent = { json, depth: depth + 1, budget, holdsFields, unnamedFields: null };
    for (const template of templates) template(self, values);
    for (const fragment of nested) addFragment(self, fragment);
    if (self.unnamedFields)
      addKey(json, "Data", { "#text": oneOrList(self.unnamedFields) }, budget);
    return json;
  };
}

/** An array repeats the element that it stands in, once for each item. Null where the element has no array. */
function compileRepeats({ attributes, parts }: Element, body: Body): Repeats {
  const places = parts.filter(isPlace);
  for (const attribute of attributes) places.push(...attribute.parts.filter(isPlace));
  return (parent, values) => {
    for (const place of places) {
      const items = values[place];
      if (!Array.isArray(items)) continue;
      const repeats = (items.length > 0 ? items : [null]).map((item) => {
        values[place] = item;
        return body(parent, values) ?? "";
      });
      values[place] = items;
      return repeats;
    }
    return null;
  };
}

/** `<Data Name="User">x</Data>` becomes `User: "x"`. Data elements with no name share the key `Data`. */
function compileField(element: Element, children: Template[]): Template {
  const nameParts = element.attributes.find(({ name }) => name === "Name")?.parts ?? [];
  const withoutName = {
    ...element,
    attributes: element.attributes.filter(({ name }) => name !== "Name"),
  };
  const body = compileBody(withoutName, children);
  const repeatsOf = compileRepeats(withoutName, body);
  return (parent, values) => {
    const name = contentOf(nameParts, values, parent.budget);
    const repeats = repeatsOf(parent, values);
    if (isEmpty(name)) {
      parent.unnamedFields ??= [];
      for (const json of repeats ?? [body(parent, values) ?? ""]) parent.unnamedFields.push(json);
    } else {
      const json = repeats ? oneOrList(repeats) : (body(parent, values) ?? "");
      addKey(parent.json, String(name), json, parent.budget);
    }
  };
}

function compilePlainElement(element: Element, children: Template[]): Template {
  const body = compileBody(element, children);
  const repeatsOf = compileRepeats(element, body);
  const add = (parent: Parent, key: string, json: Json): void =>
    addKey(parent.json, key, json === "" ? null : json, parent.budget);
  return (parent, values) => {
    const repeats = repeatsOf(parent, values);
    if (!repeats) return add(parent, element.name, body(parent, values));
    for (const [index, json] of repeats.entries()) {
      add(parent, index === 0 ? element.name : `${element.name}_${index}`, json);
    }
  };
}

export function compileElement(element: Element): Template {
  const children = element.children.map(compileElement);
  if (element.name !== "Data") return compilePlainElement(element, children);
  // A template doesn't know the parent of its root, so the choice waits for the record.
  const field = compileField(element, children);
  let plain: Template | undefined;
  return (parent, values) => {
    if (parent.holdsFields) return field(parent, values);
    plain ??= compilePlainElement(element, children);
    plain(parent, values);
  };
}

export function toJson(fragment: Fragment, budget: Budget): JsonObject {
  const json: JsonObject = {};
  addFragment({ json, depth: 0, budget, holdsFields: false, unnamedFields: null }, fragment);
  return json;
}
