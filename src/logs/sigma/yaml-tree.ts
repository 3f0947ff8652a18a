import {
  type Document,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  parseAllDocuments,
} from "yaml";
import { grouped } from "../../support/text.js";
import { invalid, quoted, RuleError, unsupported } from "./faults.js";
import { ruleLimits } from "./limits.js";

/** YAML with its aliases written out, and the line of each part. */
export type Tree = Scalar | { kind: "list"; line: number; items: Tree[] } | Mapping;

export interface Scalar {
  kind: "scalar";
  line: number;
  /** As it was written, so that `1.10` and `007` stay what they are. */
  text: string;
  value: unknown;
}

export interface Mapping {
  kind: "map";
  line: number;
  entries: Map<string, Entry>;
}

export interface Entry {
  /** The key's. */
  line: number;
  value: Tree;
}

/** Each document of a file that isn't empty, or why it can't be read. */
export function readDocuments(text: string): (Tree | RuleError)[] {
  const lineCounter = new LineCounter();
  // The library's own check of keys takes quadratic time.
  const options = { lineCounter, uniqueKeys: false, prettyErrors: false };
  // The library takes a lone CR for text, where YAML ends a line.
  const documents = parseAllDocuments(text.replace(/\r\n?/g, "\n"), options);
  const builder = new TreeBuilder(lineCounter);
  return documents.flatMap((document): (Tree | RuleError)[] => {
    try {
      const tree = builder.build(document);
      return tree.kind === "scalar" && tree.value === null ? [] : [tree];
    } catch (error) {
      if (error instanceof RuleError) return [error];
      throw error;
    }
  });
}

export function itemsOf(tree: Tree): Tree[] {
  return tree.kind === "list" ? tree.items : [tree];
}

/** Null if the key is missing or empty. */
export function textAt(map: Mapping, key: string): string | null {
  const tree = map.entries.get(key)?.value;
  if (tree === undefined) return null;
  if (tree.kind !== "scalar")
    throw invalid(tree.line, `"${key}" must be text, not a ${tree.kind}.`);
  return tree.value === null ? null : tree.text.trim() || null;
}

/** A list of texts, or one text. */
export function textsAt(map: Mapping, key: string): string[] {
  const tree = map.entries.get(key)?.value;
  return (tree ? itemsOf(tree) : []).flatMap((item) => {
    if (item.kind !== "scalar")
      throw invalid(item.line, `"${key}" must be text, or a list of texts.`);
    return item.value === null ? [] : [item.text.trim()];
  });
}

class TreeBuilder {
  /** Over the whole file. */
  private readonly used = { aliases: 0, nodes: 0, characters: 0 };
  private readonly targets = new Map<Node, Node | undefined>();

  constructor(private readonly lines: LineCounter) {}

  build(document: Document): Tree {
    const [error] = document.errors;
    if (error) {
      const cause = error.code === "RESOURCE_EXHAUSTION" ? "it is nested too deep" : error.message;
      throw invalid(this.lineAt(error.pos[0]), `This is not valid YAML: ${cause.slice(0, 200)}.`);
    }
    const tag = document.warnings.find(({ code }) => code === "TAG_RESOLVE_FAILED");
    if (tag)
      throw invalid(
        this.lineAt(tag.pos[0]),
        'YAML takes a value that starts with "!" for a tag: quote it.',
      );
    return this.treeOf(document.contents, document, 1, 0);
  }

  private lineAt(offset: number): number {
    return Math.max(1, this.lines.linePos(offset).line);
  }

  private spend(what: keyof typeof this.used, amount: number, line: number): void {
    this.used[what] += amount;
    if (this.used[what] <= ruleLimits[what]) return;
    const limit = `${grouped(ruleLimits[what])} ${what}`;
    throw invalid(line, `The YAML has over ${limit}, the limit, when its aliases are written out.`);
  }

  private treeOf(node: unknown, document: Document, outerLine: number, depth: number): Tree {
    const start = (node as Node | null)?.range?.[0];
    const line = start === undefined ? outerLine : this.lineAt(start);
    if (depth > ruleLimits.yamlDepth) {
      throw invalid(line, `The YAML is nested over ${ruleLimits.yamlDepth} deep, the limit.`);
    }
    this.spend("nodes", 1, line);
    const inner = (child: unknown): Tree => this.treeOf(child, document, line, depth + 1);

    if (isAlias(node)) {
      if (!this.targets.has(node)) {
        this.spend("aliases", 1, line);
        this.targets.set(node, node.resolve(document));
      }
      const target = this.targets.get(node);
      if (!target)
        throw invalid(line, 'YAML takes a value that starts with "*" for an alias: quote it.');
      return inner(target);
    }
    if (isSeq(node)) return { kind: "list", line, items: node.items.map(inner) };
    if (isMap(node)) {
      const map: Mapping = { kind: "map", line, entries: new Map() };
      for (const pair of node.items) addEntry(map, inner(pair.key), inner(pair.value));
      return map;
    }
    if (!isScalar(node)) return { kind: "scalar", line, text: "", value: null };
    const text = typeof node.value === "string" ? node.value : (node.source ?? String(node.value));
    this.spend("characters", text.length, line);
    return { kind: "scalar", line, text: text.toWellFormed(), value: node.value };
  }
}

function addEntry({ entries }: Mapping, key: Tree, value: Tree): void {
  if (key.kind !== "scalar") throw invalid(key.line, `A key must be text, not a ${key.kind}.`);
  if (key.text === "<<")
    throw unsupported(key.line, 'The merge key "<<" isn\'t supported: write the entries out.');
  if (entries.has(key.text)) throw invalid(key.line, `The key ${quoted(key.text)} is given twice.`);
  entries.set(key.text, { line: key.line, value });
}
