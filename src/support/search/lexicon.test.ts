import fc from "fast-check";
import { expect, it } from "vitest";
import { IntList, Lexicon } from "./lexicon.js";
import { wordsIn } from "./words.js";

function readBack(lexicon: Lexicon, texts: string[]): (string | null)[] {
  const ids = new IntList();
  lexicon.read(texts, ids);
  return Array.from(ids.values.subarray(0, ids.length), (id) => lexicon.words[id - 1] ?? null);
}

it("splits any text as wordsIn does, and gives each word one id", () => {
  const text = fc.oneof(
    fc.string(),
    fc.string({ unit: "binary" }),
    fc.constantFrom("İx\0ΟΔΟΣ", "a\ud800B", "Ab aB"),
  );
  fc.assert(
    fc.property(fc.array(fc.array(text)), (documents) => {
      const lexicon = new Lexicon();
      for (const texts of documents)
        expect(readBack(lexicon, texts)).toEqual(texts.flatMap((one) => [...wordsIn(one), null]));
      expect(lexicon.words.map((word) => lexicon.idOf(word))).toEqual(
        lexicon.words.map((_, index) => index + 1),
      );
    }),
    { seed: 1 },
  );
});

it("keeps every id as it grows, and has none for a word that no text had", () => {
  const words = Array.from({ length: 40_000 }, (_, index) => `word${index}`);
  const lexicon = new Lexicon();
  expect(readBack(lexicon, ["word0 word1"])).toEqual(["word0", "word1", null]);
  expect(readBack(lexicon, [words.join(" ")]).join(" ")).toBe(`${words.join(" ")} `);
  expect([lexicon.size, lexicon.idOf("word39999"), lexicon.idOf("word40000")]).toEqual([
    40_000, 40_000, 0,
  ]);
});
