import { Cursor } from "./cursor.js";
import { BadRecordError } from "./damage.js";
import { type Budget, checkDepth } from "./limits.js";

/** Fixed text, or the index of the record's value that stands in this place. */
export type Part = string | number;

export interface Attribute {
  name: string;
  parts: Part[];
}

export interface Element {
  name: string;
  attributes: Attribute[];
  parts: Part[];
  children: Element[];
}

export const tokens = {
  endOfFragment: 0x00,
  openElement: 0x01,
  closeStartTag: 0x02,
  closeEmptyElement: 0x03,
  endElement: 0x04,
  text: 0x05,
  attribute: 0x06,
  cdata: 0x07,
  characterReference: 0x08,
  entityReference: 0x09,
  instructionTarget: 0x0a,
  instructionData: 0x0b,
  templateInstance: 0x0c,
  substitution: 0x0d,
  optionalSubstitution: 0x0e,
  fragmentHeader: 0x0f,
} as const;

/** On an element this flag says that attributes follow. Elsewhere it adds nothing to the tokens that come next. */
const moreFlag = 0x40;

const entities = new Map(Object.entries({ amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" }));

export const nextToken = (cursor: Cursor): number => cursor.peek() & ~moreFlag;

export function unexpectedToken(cursor: Cursor): Error {
  if (cursor.at >= cursor.end) return new BadRecordError("its XML ends early");
  return new BadRecordError(`its XML has the token 0x${cursor.peek().toString(16)} out of place`);
}

/** Parses the elements of one chunk, whose records share their names. */
export class ElementParser {
  private readonly names = new Map<number, string>();

  constructor(private readonly budget: Budget) {}

  /** `hasDependency` says whether start tags have a two-byte field, which nothing here needs, before their size. */
  element(cursor: Cursor, hasDependency: boolean, depth: number): Element {
    checkDepth(depth);
    const hasAttributes = (cursor.uint8() & moreFlag) !== 0;
    cursor.take(hasDependency ? 6 : 4);
    const name = this.name(cursor);
    const attributes = hasAttributes ? this.attributes(cursor) : [];
    const element: Element = { name, attributes, parts: [], children: [] };
    if (skipToken(cursor, tokens.closeEmptyElement)) return element;
    if (!skipToken(cursor, tokens.closeStartTag)) throw unexpectedToken(cursor);
    while (!skipToken(cursor, tokens.endElement)) {
      if (nextToken(cursor) === tokens.openElement) {
        element.children.push(this.element(cursor, hasDependency, depth + 1));
      } else if (!this.addPart(cursor, element.parts) && !this.skipInstruction(cursor)) {
        throw unexpectedToken(cursor);
      }
    }
    return element;
  }

  /** A processing instruction is no part of an event's data. */
  skipInstruction(cursor: Cursor): boolean {
    if (!skipToken(cursor, tokens.instructionTarget)) return false;
    this.name(cursor);
    if (skipToken(cursor, tokens.instructionData)) cursor.text();
    return true;
  }

  private attributes(cursor: Cursor): Attribute[] {
    cursor.take(4);
    const attributes: Attribute[] = [];
    while (skipToken(cursor, tokens.attribute)) {
      const attribute: Attribute = { name: this.name(cursor), parts: [] };
      while (this.addPart(cursor, attribute.parts));
      attributes.push(attribute);
    }
    return attributes;
  }

  private addPart(cursor: Cursor, parts: Part[]): boolean {
    const part = this.part(cursor);
    if (part === null) return false;
    parts.push(part);
    return true;
  }

  private part(cursor: Cursor): Part | null {
    switch (nextToken(cursor)) {
      case tokens.text:
        // The second byte is the text's type, which is always UTF-16.
        cursor.take(2);
        return cursor.text();
      case tokens.cdata:
        cursor.take(1);
        return cursor.text();
      case tokens.characterReference:
        cursor.take(1);
        return String.fromCharCode(cursor.uint16());
      case tokens.entityReference: {
        cursor.take(1);
        const name = this.name(cursor);
        return entities.get(name) ?? `&${name};`;
      }
      case tokens.substitution:
      case tokens.optionalSubstitution:
        // The last byte is the type that the template expects. The record's own type for the value overrules it.
        return cursor.bytes.readUInt16LE(cursor.take(4) + 1);
      default:
        return null;
    }
  }

  /** A name is stored where a chunk first uses it, and later uses point there. */
  private name(cursor: Cursor): string {
    const offset = cursor.uint32();
    const isHere = offset === cursor.at;
    const known = isHere ? undefined : this.names.get(offset);
    if (known !== undefined) return known;
    const source = isHere ? cursor : new Cursor(cursor.bytes, offset, cursor.bytes.length);
    // A link and a hash come before the text, and a NUL after it.
    source.take(6);
    const name = source.text();
    if (source.uint16() !== 0) throw new BadRecordError("a name in it is damaged");
    this.budget.spend(name.length);
    this.names.set(offset, name);
    return name;
  }
}

function skipToken(cursor: Cursor, token: number): boolean {
  if (nextToken(cursor) !== token) return false;
  cursor.at++;
  return true;
}
