import { expect, it } from "vitest";
import { specOf } from "../../../src/engine/tool.js";
import { submitAssessment } from "../../../src/tracks/detection/tools/submit-assessment.js";
import { submitIncidentReport } from "../../../src/tracks/investigation/tools/submit-incident-report.js";
import { argumentsOf } from "./draft.js";

it("turns what was typed into numbers and lists, and leaves a slip for the server to name", () => {
  const draft = {
    verdict: "malicious",
    confidence: "0",
    rationale: "a, b",
    malicious_flow_indices: "1, 2 3,x,",
  };
  expect(
    argumentsOf(specOf(submitAssessment).parameters, { ...draft, malicious_services: " " }),
  ).toEqual({
    ...{ verdict: "malicious", confidence: 0, rationale: "a, b" },
    malicious_flow_indices: [1, 2, 3, "x"],
  });
});

it("keeps names whole, and drops the blank parts of nested forms", () => {
  const draft = {
    is_true_positive: "false",
    compromised_users: "Ann Example, 42",
    root_cause: { log_id: "" },
    actions: [{ type: "close", target: "" }, {}],
  };
  expect(argumentsOf(specOf(submitIncidentReport).parameters, draft)).toEqual({
    is_true_positive: false,
    compromised_users: ["Ann Example", "42"],
    actions: [{ type: "close" }],
  });
});
