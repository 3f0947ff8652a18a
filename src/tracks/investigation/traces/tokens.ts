const kinds = [/\d/, /[a-z]/, /[A-Z]/, /\s/, /./s];
const [DIGIT, SPACE, KINDS] = [0, 3, kinds.length];

const kindOf = Uint8Array.from({ length: 128 }, (_, code) =>
  kinds.findIndex((kind) => kind.test(String.fromCharCode(code))),
);

/**
 * What a character adds, in hundredths of a token: a row for the kind of the one before, a column
 * for its own. Fitted by least squares to SmolLM2's tokenizer, on traces.
 */
const hundredths = Int16Array.from(
  [
    [104, 112, 101, 78, 108],
    [124, 3, 104, 10, 93],
    [107, 12, 53, -4, 99],
    [175, 98, 90, 23, 98],
    [94, 114, 113, -18, 14],
  ].flat(),
);

/**
 * Estimates a small model's token count.
 * Such models spend a token on each digit, and logs have many.
 */
export function estimateTokens(text: string): number {
  let total = 0;
  let before = SPACE;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    const kind = code < kindOf.length ? (kindOf[code] as number) : DIGIT;
    total += hundredths[before * KINDS + kind] as number;
    before = kind;
  }
  return Math.ceil(total / 100);
}
