export type FlowLabel = "malicious" | "benign" | "unlabelled";

/** The labels of units that can be graded. A mixed unit holds both malicious and benign flows. */
export const scorableLabels = ["benign", "malicious", "mixed"] as const;
export type ScorableLabel = (typeof scorableLabels)[number];
export type GoldLabel = ScorableLabel | "unlabelled";

/** How obvious an injected attack is. */
export const loudnesses = ["loud", "medium", "quiet"] as const;
export type Loudness = (typeof loudnesses)[number];
