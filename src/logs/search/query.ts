export interface Term {
  kind: "term";
  /** Where to look; anywhere if absent. */
  field?: string;
  text: string;
  quoted: boolean;
}

/** An `all` of no parts matches every event. */
export type Query = Term | { kind: "all" | "any"; parts: Query[] } | { kind: "not"; part: Query };

type Token = Term | { kind: "open"; field?: string } | { kind: "close" | "AND" | "OR" | "NOT" };
type IsField = (name: string) => boolean;

/** A query, and whether it is only plain words, of which one is enough among its neighbours. */
interface Parsed {
  query: Query;
  isPlain: boolean;
}

// An optional minus and field, then a bracket, a phrase or a word. A phrase may lack its closing
// quote, and `\"` ends one only before a space, as the path in "C:\Temp\" does.
const piece = /(-)?(?:([A-Za-z_@][\w.@-]*):)?(?:(\()|"((?:\\"(?=\S)|[^"])*)"?|([^\s"()]+))|(\))/g;

const operators = new Map<string, "AND" | "OR" | "NOT">([
  ["AND", "AND"],
  ["&&", "AND"],
  ["OR", "OR"],
  ["||", "OR"],
  ["NOT", "NOT"],
]);

/**
 * NOT binds tightest, then AND, then OR, then a space. Of parts with only a space between them, an
 * event needs at least one of the plain words, and all the others.
 *
 * It never fails. What isn't syntax is text, as `C:\Temp` is because there is no field named C,
 * and a bracket or an operator that lacks its partner is passed over.
 */
export function parseQuery(text: string, isField: IsField): Query {
  const tokens = tokensOf(text, isField);
  const take = (kind: Token["kind"]): boolean =>
    tokens[0]?.kind === kind && Boolean(tokens.shift());

  function sequence(field: string | undefined): Query[] {
    const parts: Parsed[] = [];
    while (tokens.length > 0 && !take("close")) parts.push(...alternatives(field));
    const words = parts.filter(({ isPlain }) => isPlain).map(({ query }) => query);
    const others = parts.filter(({ isPlain }) => !isPlain).map(({ query }) => query);
    return [...others, ...joined("any", words)];
  }

  function alternatives(field: string | undefined): Parsed[] {
    const parts = conjunction(field);
    while (take("OR")) parts.push(...conjunction(field));
    const isPlain = parts.every((part) => part.isPlain);
    const queries = parts.map(({ query }) => query);
    return joined("any", queries).map((query) => ({ query, isPlain }));
  }

  function conjunction(field: string | undefined): Parsed[] {
    const parts = operand(field);
    while (take("AND")) parts.push(...operand(field));
    if (parts.length < 2) return parts;
    return [{ query: { kind: "all", parts: parts.map(({ query }) => query) }, isPlain: false }];
  }

  function operand(field: string | undefined): Parsed[] {
    if (take("NOT")) {
      return operand(field).map(({ query }) => ({
        query: { kind: "not", part: query },
        isPlain: false,
      }));
    }
    const token = tokens[0];
    if (token?.kind === "open") {
      tokens.shift();
      const inside = sequence(token.field ?? field);
      return joined("all", inside).map((query) => ({ query, isPlain: false }));
    }
    if (token?.kind !== "term") return [];
    tokens.shift();
    const term = { ...token, field: token.field ?? field };
    if (term.field === undefined && !/[\p{L}\p{N}]/u.test(term.text)) return everything(term);
    return [{ query: term, isPlain: !token.quoted && token.field === undefined }];
  }

  const parts: Query[] = [];
  while (tokens.length > 0) parts.push(...sequence(undefined));
  return { kind: "all", parts };
}

/** A lone star matches every event. Other punctuation asks for nothing. */
function everything({ text }: Term): Parsed[] {
  return text === "*" ? [{ query: { kind: "all", parts: [] }, isPlain: false }] : [];
}

function joined(kind: "all" | "any", parts: Query[]): Query[] {
  return parts.length > 1 ? [{ kind, parts }] : parts;
}

function tokensOf(text: string, isField: IsField): Token[] {
  return [...text.replace(/[“”]/g, '"').matchAll(piece)].flatMap((match): Token[] => {
    const [written, minus, prefix, opening, phrase, word, closing] = match;
    const operator = operators.get(written);
    if (operator) return [{ kind: operator }];
    if (closing) return [{ kind: "close" }];

    const field = prefix !== undefined && isField(prefix) ? prefix : undefined;
    // Before a plain word, a minus is a program's flag, as in `-NoProfile`.
    const isNegated =
      minus && (field !== undefined || (prefix === undefined && word === undefined));
    const negation: Token[] = isNegated ? [{ kind: "NOT" }] : [];
    if (opening) return [...negation, { kind: "open", field }];
    const own = phrase ?? (field === undefined ? written : (word ?? ""));
    return [...negation, { kind: "term", field, text: own, quoted: phrase !== undefined }];
  });
}

export function termsOf(query: Query): Term[] {
  if (query.kind === "term") return [query];
  return query.kind === "not" ? termsOf(query.part) : query.parts.flatMap(termsOf);
}

export function hasNegation(query: Query): boolean {
  return query.kind === "not" || (query.kind !== "term" && query.parts.some(hasNegation));
}
