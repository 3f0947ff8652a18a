import { z } from "zod";
import type { Tool } from "../../../engine/tool.js";
import type { DetectionView, Within } from "../corpus/view.js";

/**
 * A tool of this track. It is made for each run, because the config sets the default of `within`.
 */
export interface DetectionTool {
  readonly name: string;
  create(defaultWithin: Within): Tool<DetectionView>;
}

export const address = z.string().min(1).max(128);

export function withinArgument(
  usual: Within,
): z.ZodDefault<z.ZodEnum<{ unit: "unit"; capture: "capture" }>> {
  return z.enum(["unit", "capture"]).default(usual);
}
