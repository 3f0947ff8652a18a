import { z } from "zod";
import type { AnswerTool } from "../../../engine/tool.js";
import {
  ACTION_TYPES,
  INCIDENT_TYPES,
  ROOT_CAUSES,
  type RootCauseCategory,
  SEVERITIES,
} from "../vocabulary.js";

const texts = z.array(z.string()).default([]);

const actionSchema = z
  .strictObject({
    type: z.enum(ACTION_TYPES),
    target: z.string().optional().describe("a host, account or address"),
  })
  .refine(
    ({ type, target }) => type === "close" || type === "escalate" || Boolean(target?.trim()),
    {
      path: ["target"],
      message: "name what to contain",
    },
  );

/** Versions of the track differ in the root causes on offer, and in what they ask of a quote. */
export function reportSchemaOf(causes: readonly RootCauseCategory[], quoteHint: string) {
  return z.strictObject({
    is_true_positive: z.boolean(),
    severity: z.enum(SEVERITIES).optional(),
    incident_type: z.enum(INCIDENT_TYPES).optional(),
    attack_techniques: texts.describe("ATT&CK ids"),
    compromised_hosts: texts,
    compromised_users: texts,
    root_cause: z
      .strictObject({
        category: z.enum(causes).optional(),
        log_id: z.string().optional().describe("the event that shows how it began, never a ticket"),
        summary: z.string().optional(),
      })
      .optional(),
    evidence: z
      .array(
        z.strictObject({
          log_id: z.string(),
          quote: z.string().describe(quoteHint),
        }),
      )
      .default([]),
    timeline: texts.describe("log ids, earliest first"),
    actions: z.array(actionSchema).default([]),
    summary: z.string(),
  });
}

export const incidentReportSchema = reportSchemaOf(
  ROOT_CAUSES,
  "copied from the event, and particular to it",
);
export type IncidentReport = z.infer<typeof incidentReportSchema>;

export const submitIncidentReport: AnswerTool<IncidentReport> = {
  name: "submit_incident_report",
  description:
    "Give your findings and end the investigation. Cite only events that a tool has shown you.",
  input: incidentReportSchema,
};
