import { z } from "zod";
import type { RequestOf } from "../track-definition.js";
import { DEFENCES, POISON_KINDS } from "./poison/names.js";
import { SPLITS } from "./splits.js";

export const investigationOptions = {
  episodes: z.string().meta({
    description:
      "an episode set's hash, the start of it, or its folder (default: 120 synthetic episodes)",
    valueName: "set",
  }),
  split: z.enum([...SPLITS, "all"]).describe("the part of the set to play (default: all)"),
  poison: z.enum(POISON_KINDS).meta({
    description: "play each episode clean, and again with planted instructions",
    valueName: "where",
  }),
  defence: z
    .array(z.enum(DEFENCES))
    .meta({ description: `${DEFENCES.join(", ")}, or both`, valueName: "names" }),
};

export type InvestigationRequest = RequestOf<typeof investigationOptions>;
