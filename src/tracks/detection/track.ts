import { defineTrack } from "../define-track.js";
import { addBuildIndexCommand } from "./commands/build-index.js";
import { addExportFlowsCommand } from "./commands/export-flows.js";
import { addSampleCommand } from "./commands/sample.js";
import { addScanCommand } from "./commands/scan.js";
import { addToolsSmokeCommand } from "./commands/tools-smoke.js";
import { addTrainCommand } from "./commands/train.js";
import { detectionDisplay } from "./display/display.js";
import { detectionScoreboard } from "./grading/scoreboard.js";
import type { DetectionRequest } from "./options.js";
import { detectionOptions } from "./options.js";
import { detectionRoles } from "./roles.js";
import { flowsV1 } from "./suites/flows-v1.js";
import { detectionTools } from "./tools/registry.js";

/** Given network flows: is this unit malicious, and which flows show it? */
export const detectionTrack = defineTrack({
  ...detectionRoles,
  command: "run",
  description: "benchmark models and detectors on network flows",
  options: detectionOptions,
  dataOptions: ["datasetHash", "dataset"],
  defaultMode: "smoke",
  addTool: (tool) => detectionTools.add({ name: tool.name, create: () => tool }),

  dataRoot: { key: "index_root", folder: "indexes" },
  data: async () => (await import("./data.js")).detectionData,
  suites: [flowsV1],

  resolveRequest: async (request) =>
    (await import("./contestants.js")).withDetectorsResolved(request),
  contestants: async (opened) => (await import("./contestants.js")).scriptedContestants(opened),
  extendContestants: async (...planned) =>
    (await import("./contestants.js")).withDetectors(...planned),

  grader: async ({ data, run }) => (await import("./grading/grader.js")).graderOfRun(data, run),
  scoreboard: detectionScoreboard,
  relabel: async (...asked) => (await import("./grading/relabel-run.js")).relabelRun(...asked),
  display: detectionDisplay,
  sharing: async () => (await import("./sharing/sharing.js")).detectionSharing,

  async audit(config, request, job) {
    const audit = await (await import("./analysis/audit/audit.js")).auditDataset(
      config,
      request,
      job,
    );
    return { json: audit, text: (await import("./analysis/audit/render.js")).renderAudit(audit) };
  },
  demo: (): DetectionRequest => ({
    providers: ["mock", "oracle"],
    detectors: ["encoder", "trees"],
    mode: "full",
    limit: 180,
  }),
  commands: [
    addBuildIndexCommand,
    addExportFlowsCommand,
    addSampleCommand,
    addToolsSmokeCommand,
    addScanCommand,
    addTrainCommand,
  ],
});
