const word = /[\p{L}\p{N}]+/gu;
const wordOrWildcard = /[\p{L}\p{N}*]+/gu;

/** In lower case. Punctuation only separates. */
export function wordsIn(text: string): string[] {
  return text.toLowerCase().match(word) ?? [];
}

/** The words of a phrase, in which `*` stands for any letters. */
export function patternsIn(phrase: string): string[] {
  const words = phrase.toLowerCase().match(wordOrWildcard) ?? [];
  const isReal = words.map((part) => /[^*]/.test(part));
  return words.slice(Math.max(0, isReal.indexOf(true)), isReal.lastIndexOf(true) + 1);
}

/** Not a regular expression, which a pattern with many stars would keep busy for minutes. */
export function fitsWildcards(text: string, parts: readonly string[]): boolean {
  const head = parts[0] ?? "";
  const tail = parts[parts.length - 1] ?? "";
  if (!text.startsWith(head) || !text.endsWith(tail)) return false;
  let from = head.length;
  for (let i = 1; i < parts.length - 1; i++) {
    const part = parts[i] as string;
    const at = text.indexOf(part, from);
    if (at < 0) return false;
    from = at + part.length;
  }
  return from <= text.length - tail.length;
}
