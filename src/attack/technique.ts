export interface Technique {
  id: string;
  /** A sub-technique's own name, without its parent's. */
  name: string;
  tactics: string[];
  description: string;
}

export interface TechniqueList {
  techniques: Technique[];
  /** Retired ids, and what replaced each. */
  successors: Map<string, string>;
}

/**
 * The ATT&CK ids in a text, as `T1003.001`, however they are written:
 * `t1003/001`, `T1003.001 LSASS Memory`.
 */
export function techniqueIdsIn(text: string): string[] {
  const matches = [...text.matchAll(/(?<![a-z\d])t(\d{4})(?:[./](\d{3}))?(?!\d)/gi)];
  return matches.map(([, technique, sub]) => (sub ? `T${technique}.${sub}` : `T${technique}`));
}

/** `T1003` for `T1003.001`, and for `T1003` itself. */
export function parentTechniqueId(id: string): string {
  return id.replace(/\.\d+$/, "");
}
