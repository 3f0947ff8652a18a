export const caveatKinds = [
  "synthetic_data",
  "injected_attacks",
  "labels",
  "reading",
  "settings",
  "other",
] as const;
export type CaveatKind = (typeof caveatKinds)[number];

/** Something about a data set that every table of its results must repeat. Code reads the kind, and people the text. */
export interface Caveat {
  kind: CaveatKind;
  text: string;
}

/** Caveats as files hold them. `caveats` stays a list of sentences, which is what programs already read. */
export interface StoredCaveats {
  caveats: string[];
  /** The kind of each sentence, in the same order. Files of socbench 0.1 have none. */
  caveat_kinds?: CaveatKind[];
}

/** Each text is kept once. */
export function storeCaveats(caveats: readonly Caveat[]): Required<StoredCaveats> {
  const kinds = new Map(caveats.map(({ text, kind }) => [text, kind]));
  return { caveats: [...kinds.keys()], caveat_kinds: [...kinds.values()] };
}

export function readCaveats({ caveats, caveat_kinds }: StoredCaveats): Caveat[] {
  return caveats.map((text, i) => ({ kind: caveat_kinds?.[i] ?? kindOfPlainCaveat(text), text }));
}

/** A program may give a caveat as a plain sentence. */
export function asCaveat(given: Caveat | string): Caveat {
  return typeof given === "string" ? { kind: kindOfPlainCaveat(given), text: given } : given;
}

/** The caveats of both, those of the first in front. */
export function mergeCaveats(first: StoredCaveats, second: StoredCaveats): Required<StoredCaveats> {
  return storeCaveats([...readCaveats(first), ...readCaveats(second)]);
}

export function hasCaveat(stored: StoredCaveats, kind: CaveatKind): boolean {
  return readCaveats(stored).some((caveat) => caveat.kind === kind);
}

/** The migration of a sentence that was stored without a kind. These were the only kinds that socbench 0.1 acted on. */
function kindOfPlainCaveat(text: string): CaveatKind {
  if (!/synthetic/i.test(text)) return "other";
  return /injected/i.test(text) ? "injected_attacks" : "synthetic_data";
}
