import { textBlocks } from "../../support/input/lines.js";
import type { JsonObject } from "../../support/json.js";
import type { Wrapper } from "./wrapper.js";

/** Zeek's own tab-separated log. A `#fields` line governs the rows after it. */
export const zeekTable: Wrapper = {
  holds: ([first = ""]) => /^#(separator \\x09|fields\t)/.test(first),
  async *read(input, _head, onDamage) {
    let names: string[] = [];
    let log: JsonObject = {};
    for await (const { text, firstLine } of textBlocks(input)) {
      const batch: (JsonObject | null)[] = [];
      for (const [i, line] of text.split("\n").entries()) {
        const cells = line.split("\t");
        if (cells[0] === "#fields") names = cells.slice(1);
        if (cells[0] === "#path") log = { _path: cells[1] ?? null };
        if (line.startsWith("#") || line.trim() === "") continue;
        if (cells.length === names.length) {
          const pairs = names.map((name, column) => [name, cells[column]]);
          batch.push({
            ...log,
            ...Object.fromEntries(pairs.filter(([, cell]) => cell !== "-" && cell !== "(empty)")),
          });
        } else {
          onDamage(
            `${input.name}, line ${firstLine + i}, has ${cells.length} cells, but #fields has ${names.length}.`,
          );
          batch.push(null);
        }
      }
      yield batch;
    }
  },
};
