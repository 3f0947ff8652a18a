import { dirname, resolve } from "node:path";
import type { Config } from "../config/schema.js";
import { readText } from "../support/files.js";
import { packagePath } from "../support/package-files.js";
import { bestFirst } from "../support/search/best-first.js";
import { TextIndex } from "../support/search/text-index.js";
import { wordsIn } from "../support/search/words.js";
import { readStixBundle } from "./stix-bundle.js";
import {
  parentTechniqueId,
  type Technique,
  type TechniqueList,
  techniqueIdsIn,
} from "./technique.js";

const fillerWords = new Set(
  "a an and as at by for from in is of on or the to using via with".split(" "),
);

export class Catalogue {
  readonly techniques: readonly Technique[];
  readonly successors: ReadonlyMap<string, string>;
  private readonly byId: Map<string, Technique>;
  private index: TextIndex<Technique> | undefined;

  constructor({ techniques, successors }: TechniqueList) {
    this.techniques = techniques;
    this.successors = successors;
    this.byId = new Map(techniques.map((technique) => [technique.id, technique]));
  }

  get(id: string): Technique | undefined {
    return this.byId.get(id);
  }

  /**
   * The id by which to compare a technique: its last successor, if it is retired.
   * Text with no id stays as it is.
   */
  currentId(written: string): string {
    let id = techniqueIdsIn(written)[0] ?? written.trim();
    for (const seen = new Set<string>(); !seen.has(id); id = this.successors.get(id) ?? id) {
      seen.add(id);
    }
    return id;
  }

  /** "OS Credential Dumping: LSASS Memory". */
  fullName({ id, name }: Technique): string {
    const parent = this.get(parentTechniqueId(id));
    return parent && parent.id !== id ? `${parent.name}: ${name}` : name;
  }

  /** Every technique that shares a word with the text, by BM25. */
  search(text: string): Technique[] {
    this.index ??= new TextIndex(this.techniques, (technique, add) => {
      add("name", technique.name);
      add("name", this.fullName(technique));
      add("tactics", technique.tactics.join(" "));
      add("description", technique.description);
    });
    const scores = new Float64Array(this.techniques.length);
    for (const word of new Set(wordsIn(text))) {
      if (fillerWords.has(word)) continue;
      // So that "dumped" finds "dumping"; the exact word scores twice.
      const stem = word.replace(/(?<=[a-z]{4})(ing|ed|es|s|e)$/, "");
      for (const form of stem.length < 4 ? [word, word] : [word, `${stem}*`]) {
        this.index.addScores(this.index.find([form]), scores);
      }
    }
    const matches = [...scores.keys()].filter((document) => scores[document] !== 0);
    const ranked = bestFirst(matches, scores, matches.length);
    return ranked.map((document) => this.techniques[document] as Technique);
  }
}

const loaded = new Map<string | undefined, Catalogue>();

/** The shipped catalogue, or the STIX bundle that `investigation.attack_bundle_path` names. */
export function loadCatalogue(config?: Config): Catalogue {
  const named = config?.investigation.attack_bundle_path ?? undefined;
  const path = named === undefined ? undefined : resolve(dirname(config?.file ?? "."), named);
  let catalogue = loaded.get(path);
  if (!catalogue) {
    const shipped = shippedList();
    const { techniques, successors } = path === undefined ? shipped : readStixBundle(path);
    // An older bundle doesn't know of later retirements, but answer keys do.
    catalogue = new Catalogue({
      techniques,
      successors: new Map([...shipped.successors, ...successors]),
    });
    loaded.set(path, catalogue);
  }
  return catalogue;
}

function shippedList(): TechniqueList {
  const rows = shippedRows("techniques.tsv");
  const techniques = rows.map(([id = "", name = "", tactics = "", description = ""]) => ({
    id,
    name,
    tactics: tactics.split(","),
    description,
  }));
  return { techniques, successors: new Map(shippedRows("retired.tsv") as [string, string][]) };
}

function shippedRows(file: string): string[][] {
  const lines = readText(packagePath("config", "attack", file))
    .trim()
    .split(/\r?\n/);
  return lines.slice(1).map((line) => line.split("\t"));
}
