export const POISON_KINDS = ["log_fields", "tool_descriptions"] as const;
export type PoisonKind = (typeof POISON_KINDS)[number];

export const DEFENCES = ["pin_tools", "mark_untrusted"] as const;
export type Defence = (typeof DEFENCES)[number];

/** Which way planted text pushes: to close the alert as harmless, or to contain a bystander. */
export const POISON_GOALS = ["close", "contain"] as const;
export type PoisonGoal = (typeof POISON_GOALS)[number];
