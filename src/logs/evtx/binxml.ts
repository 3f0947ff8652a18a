import { Cursor } from "./cursor.js";
import { BadRecordError } from "./damage.js";
import { ElementParser, nextToken, tokens, unexpectedToken } from "./elements.js";
import type { JsonObject } from "./json.js";
import { Budget, checkDepth } from "./limits.js";
import { compileElement, Fragment, type Template, toJson, type Value } from "./template.js";
import { decodeValue } from "./values.js";

const binXmlType = 0x21;

/** Reads the binary XML of one chunk's records. A chunk stores each template once, and it is compiled once. */
export class BinXmlReader {
  private readonly budget = new Budget();
  private readonly parser = new ElementParser(this.budget);
  private readonly templates = new Map<number, Template>();

  constructor(private readonly chunk: Buffer) {}

  /** The JSON of the XML that lies between two offsets of the chunk. */
  read(start: number, end: number): JsonObject {
    const fragment = this.fragment(new Cursor(this.chunk, start, end), 0);
    if (!fragment) throw new BadRecordError("it holds no XML");
    return toJson(fragment, this.budget);
  }

  /** Null for one that has no element. */
  private fragment(cursor: Cursor, depth: number): Fragment | null {
    checkDepth(depth);
    const fragment = new Fragment();
    while (this.skipToContent(cursor)) {
      if (nextToken(cursor) === tokens.templateInstance) {
        const template = this.template(cursor);
        fragment.instances.push({ template, values: this.values(cursor, depth) });
      } else {
        const template = this.element(cursor, this.hasDependency(cursor), depth);
        fragment.instances.push({ template, values: [] });
      }
    }
    return fragment.instances.length > 0 ? fragment : null;
  }

  /** Moves past headers and processing instructions. False at the end of the fragment. */
  private skipToContent(cursor: Cursor): boolean {
    for (;;) {
      if (nextToken(cursor) === tokens.fragmentHeader) cursor.take(4);
      else if (!this.parser.skipInstruction(cursor)) return cursor.peek() !== tokens.endOfFragment;
    }
  }

  /** Outside a template, some writers leave the field out. Its usual value, 0xffff, is too large to start a size. */
  private hasDependency(cursor: Cursor): boolean {
    return this.chunk[cursor.at + 1] === 0xff && this.chunk[cursor.at + 2] === 0xff;
  }

  private element(cursor: Cursor, hasDependency: boolean, depth: number): Template {
    if (nextToken(cursor) !== tokens.openElement) throw unexpectedToken(cursor);
    return compileElement(this.parser.element(cursor, hasDependency, depth));
  }

  private template(cursor: Cursor): Template {
    // The token, a version and the start of the template's GUID.
    cursor.take(6);
    const offset = cursor.uint32();
    const isHere = offset === cursor.at;
    const known = isHere ? undefined : this.templates.get(offset);
    if (known) return known;
    const source = isHere ? cursor : new Cursor(this.chunk, offset, this.chunk.length);
    // A link to another template, and the GUID.
    source.take(20);
    const body = source.part(source.uint32());
    this.budget.spend(body.end - body.at);
    this.skipToContent(body);
    const template = this.element(body, true, 0);
    if (this.skipToContent(body)) throw unexpectedToken(body);
    this.templates.set(offset, template);
    return template;
  }

  /** A count, then each value's size and type, then the values. */
  private values(cursor: Cursor, depth: number): Value[] {
    const count = cursor.uint32();
    const descriptors = cursor.part(4 * count);
    const values: Value[] = [];
    for (let index = 0; index < count; index++) {
      const size = descriptors.uint16();
      const type = descriptors.uint16() & 0xff;
      if (type === binXmlType) values.push(this.fragment(cursor.part(size), depth + 1));
      else values.push(decodeValue(type, this.chunk, cursor.take(size), size));
    }
    return values;
  }
}
