import { describe, expect, it } from "vitest";
import { generateEpisodes } from "../generate/generate-episodes.js";
import { crossValidate, fitTextClassifier } from "./text-classifier.js";
import { bagOf } from "./tf-idf.js";

describe("the text classifier", () => {
  it("tells three labels apart", () => {
    const texts = {
      mail: "smtp message from",
      web: "http request from",
      disk: "file written from",
    };
    const examples = Object.entries(texts).flatMap(([label, text]) =>
      [1, 2, 3].map((n) => ({ label, bag: bagOf(`${text} ${n}`) })),
    );
    const classify = fitTextClassifier(examples);
    expect(["An SMTP thing", "http", "file 2"].map((text) => classify(bagOf(text)))).toEqual([
      "mail",
      "web",
      "disk",
    ]);
  });

  it("keeps a group on one side of every fold", () => {
    const examples = Array.from({ length: 80 }, (_, index) => {
      const group = Math.floor(index / 8);
      return {
        group: `g${group}`,
        bag: bagOf(`common word${group}`),
        label: group % 2 ? "odd" : "even",
      };
    });
    expect(crossValidate(examples)).toBeLessThanOrEqual(0.5);
    expect(
      crossValidate(examples.map((example, index) => ({ ...example, group: `g${index}` }))),
    ).toBe(1);
    expect(crossValidate(examples.slice(0, 8))).toBeNull();
  });

  it("finds one telling word planted in whole logs", () => {
    const examples = [
      ...generateEpisodes({
        count: 60,
        seed: "leak",
        events: 1000,
        scenarios: ["lsass_memory_dump"],
      }),
    ].map(({ episode, key }) => {
      const isAttack = key.hidden_ground_truth.is_true_positive;
      const text = `${episode.log_corpus.map((event) => event.message).join("\n")} ${isAttack ? "giveaway" : ""}`;
      return { group: key.twin_id, bag: bagOf(text), label: String(isAttack) };
    });
    expect(crossValidate(examples)).toBeGreaterThan(0.8);
  });
});
