// Version 1 of the track, kept to check the runs and bundles made with it. Never change what it does.

export interface Term {
  /** Where to look; anywhere if absent. */
  field?: string;
  text: string;
  quoted: boolean;
}

export interface Clause {
  /** Any one of these satisfies the clause. */
  terms: Term[];
  /** An event needs every `required` clause, no `excluded` one, and at least one of the `optional` ones. */
  need: "required" | "optional" | "excluded";
}

// An optional field, then a bracket, a phrase or a word. A phrase may lack its closing quote, and `\"` ends one
// only before a space, as the path in "C:\Temp\" does.
const piece = /(?:([A-Za-z_@][\w.@-]*):)?(?:(\()|"((?:\\"(?=\S)|[^"])*)"?|([^\s"()]+))|(\))/g;

/** Never fails: what isn't syntax is text, as `C:\Temp` is because there is no field named C. */
export function parseQuery(query: string, isField: (name: string) => boolean): Clause[] {
  const clauses: Clause[] = [];
  let operators = new Set<string>();
  let group: { field: string | undefined; negated: boolean } | undefined;

  for (const [, prefix, opening, phrase, word, closing] of spelledOut(query, isField).matchAll(
    piece,
  )) {
    const named = prefix !== undefined && isField(prefix) ? prefix : undefined;
    if (opening || closing) {
      group = opening ? { field: named, negated: operators.has("NOT") } : undefined;
      continue;
    }
    if (prefix === undefined && (word === "AND" || word === "OR" || word === "NOT")) {
      operators.add(word);
      continue;
    }
    const field = named ?? group?.field;
    const quoted = phrase !== undefined;
    const text =
      phrase ?? `${prefix !== undefined && named === undefined ? `${prefix}:` : ""}${word}`;
    if (field === undefined && !/[\p{L}\p{N}]/u.test(text)) continue;

    const term: Term = { field, text, quoted };
    const last = clauses.at(-1);
    if (operators.has("NOT") || group?.negated) {
      clauses.push({ terms: [term], need: "excluded" });
    } else if (operators.has("OR") && last && last.need !== "excluded") {
      last.terms.push(term);
    } else {
      const joined = operators.has("AND");
      if (joined && last?.need === "optional") last.need = "required";
      clauses.push({
        terms: [term],
        need: joined || quoted || field !== undefined ? "required" : "optional",
      });
    }
    operators = new Set();
  }
  return clauses;
}

/** A minus negates a field only, outside phrases: before a word it is a program's flag, as in `-NoProfile`. */
function spelledOut(query: string, isField: (name: string) => boolean): string {
  return query
    .replace(/[“”]/g, '"')
    .replace(/"[^"]*"?|(?<=^|[\s(])-([A-Za-z_@][\w.@-]*):/g, (text, name?: string) =>
      name !== undefined && isField(name) ? `NOT ${name}:` : text,
    );
}
