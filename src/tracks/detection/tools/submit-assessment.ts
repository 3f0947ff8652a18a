import { z } from "zod";
import type { AnswerTool } from "../../../engine/tool.js";

function distinctList<Item extends z.ZodType>(
  item: Item,
  description: string,
): z.ZodOptional<z.ZodArray<Item>> {
  return z
    .array(item)
    .refine((items) => new Set(items).size === items.length, "each may be given only once")
    .describe(description)
    .optional();
}

const assessmentSchema = z.strictObject({
  verdict: z.enum(["benign", "malicious"]).describe("malicious if any of the unit's flows is"),
  confidence: z.number().min(0).max(1).describe("The probability that your verdict is right"),
  rationale: z.string().min(1).max(8000),
  malicious_flow_indices: distinctList(z.number().int().min(0), "flow_id values"),
  malicious_destinations: distinctList(
    z.string().min(1),
    "Addresses. Each stands for all of the unit's flows to it.",
  ),
  malicious_services: distinctList(
    z.string().min(1),
    "Such as TCP/8080. Each stands for all of the unit's flows to that protocol and port.",
  ),
});

export type Assessment = z.infer<typeof assessmentSchema>;

export const submitAssessment: AnswerTool<Assessment> = {
  name: "submit_assessment",
  description:
    "Gives your final answer and ends the case. There is no second try. With a malicious verdict, name the flows " +
    "by id, destination or service; only what a tool result or the brief's list of flows showed you counts.",
  input: assessmentSchema,
};
