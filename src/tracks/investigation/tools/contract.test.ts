import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { smallEpisode, toolsOn } from "../../../../test/support/small-episode.js";
import { tablesIn } from "../../../engine/table.js";
import { specOf, ToolError } from "../../../engine/tool.js";
import { INVESTIGATION_TOOLS } from "../vocabulary.js";
import { shownLogIds } from "./event-table.js";
import { investigationTools } from "./registry.js";
import { incidentReportSchema, submitIncidentReport } from "./submit-incident-report.js";

/** For each tool: its arguments around one text, and a text that finds something. */
const calls = {
  search_logs: [(query) => ({ query, limit: 100 }), "connection"],
  get_host_context: [(host) => ({ host }), "ws-1"],
  get_user_context: [(user) => ({ user }), "ann"],
  lookup_mitre_technique: [(query) => ({ query }), "process"],
  enrich_ip: [(ip) => ({ ip }), "10.0.0.5"],
  build_timeline: [(id) => ({ log_ids: [id] }), "e1"],
};
const pieces = [
  '"',
  "(",
  ")",
  "*",
  "\\",
  ":",
  " ",
  " OR ",
  " NOT ",
  "log_id:",
  "host:",
  "e1",
  "e99",
  "__proto__",
  "T1003",
];
const oddText = fc.array(
  fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: "binary", maxLength: 4 })),
);

function frozen(value) {
  for (const inner of Object.values(value)) if (inner && typeof inner === "object") frozen(inner);
  return Object.freeze(value);
}

it("has the tools that episodes offer", () => {
  expect([...investigationTools.names(), submitIncidentReport.name]).toEqual(INVESTIGATION_TOOLS);
});

describe.each(investigationTools.all())("$name", (tool) => {
  const [argumentsOf, usual] = calls[tool.name];

  it("describes its arguments, and refuses others", () => {
    expect(specOf(tool).parameters).toMatchObject({ type: "object", additionalProperties: false });
    expect(tool.input.safeParse({ ...argumentsOf(usual), other: 1 }).success).toBe(false);
  });

  it("changes nothing, and gives the same plain JSON each time", () => {
    const call = toolsOn(frozen(smallEpisode()));
    const result = call(tool.name, argumentsOf(usual));
    expect(JSON.parse(JSON.stringify(result))).toStrictEqual(result);
    expect(call(tool.name, argumentsOf(usual))).toEqual(result);
    expect(toolsOn(smallEpisode())(tool.name, argumentsOf(usual))).toEqual(result);
  });

  it("answers or explains any text, and shows only real events, each with its message", () => {
    const episode = smallEpisode();
    const call = toolsOn(episode);
    const property = fc.property(oddText, (parts) => {
      const args = argumentsOf(parts.join(""));
      if (!tool.input.safeParse(args).success) return;
      let result = {};
      try {
        result = call(tool.name, args);
      } catch (error) {
        expect(error).toBeInstanceOf(ToolError);
      }
      expect(episode.log_corpus.map((event) => event.log_id)).toEqual(
        expect.arrayContaining(shownLogIds(result)),
      );
      for (const { columns } of tablesIn(result))
        expect(columns.includes("message")).toBe(columns.includes("log_id"));
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it("stays small however long the logs are", () => {
    const long = "connection ".repeat(2000);
    const flood = Array.from({ length: 200 }, (_, i) => ({
      host: "ws-1",
      user: "ann",
      message: `${i} ${long}`,
    }));
    const result = toolsOn(smallEpisode(flood))(tool.name, argumentsOf(usual));
    expect(JSON.stringify(result).length).toBeLessThan(70_000);
  });
});

describe("the report", () => {
  const least = { is_true_positive: false, summary: "" };

  it("needs only a verdict and a summary", () => {
    expect(specOf(submitIncidentReport).parameters.required).toEqual([
      "is_true_positive",
      "summary",
    ]);
    expect(incidentReportSchema.parse({ ...least, actions: [{ type: "close" }] }).evidence).toEqual(
      [],
    );
  });

  it.each([
    { verdict: "benign" },
    { severity: "grave" },
    { root_cause: { category: "bad_luck" } },
    { evidence: [{ log_id: "e1" }] },
    { actions: [{ type: "isolate_host" }] },
  ])("refuses %j", (change) => {
    expect(incidentReportSchema.safeParse({ ...least, ...change }).success).toBe(false);
  });
});
