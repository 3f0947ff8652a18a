/** A rule is untrusted text. SigmaHQ's largest has about half of this length, and a quarter of these values. */
export const ruleLimits = {
  fileLength: 512 * 1024,
  aliases: 100,
  /** Parts of the YAML, and their characters, with each alias written out. */
  nodes: 50_000,
  characters: 2_000_000,
  yamlDepth: 32,
  selections: 1000,
  conditionWords: 2000,
  conditionDepth: 50,
  /** Counted as often as the condition uses them. */
  values: 20_000,
  fields: 100,
  fieldNameLength: 256,
  /** Each one that comes before an encoding makes five times as many values. */
  encodedDashes: 3,
} as const;
