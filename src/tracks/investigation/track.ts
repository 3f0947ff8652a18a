import { compareText, unique } from "../../support/collections.js";
import { defineTrack } from "../define-track.js";
import { addEpisodesCommand } from "./commands/episodes.js";
import { addTracesCommand } from "./commands/traces.js";
import { investigationDisplay } from "./display/display.js";
import { investigationScoreboard } from "./grading/scoreboard.js";
import { investigationOptions } from "./options.js";
import { investigationRoles } from "./roles.js";
import { investigationV1 } from "./suites/investigation-v1.js";
import { investigationTools } from "./tools/registry.js";

/** Given an alert and a company's logs: what happened, what proves it, and what should be done? */
export const investigationTrack = defineTrack({
  ...investigationRoles,
  command: "investigate",
  description: "benchmark agents on investigating an alert in a company's logs",
  help:
    "Scripted providers, which cost nothing: mock, classical, gullible, oracle, do_nothing, always_true_positive,\n" +
    "cite_everything.",
  options: investigationOptions,
  dataOptions: ["episodes"],
  suites: [investigationV1],
  addTool: (tool) => investigationTools.add(tool),

  dataRoot: { key: "episodes_root", folder: "episodes" },
  data: async () => (await import("./data.js")).investigationData,

  resolveRequest: ({ split = "all", defence, ...request }) => ({
    ...request,
    split,
    defence: defence && unique(defence).sort(compareText),
  }),
  contestants: async (opened) =>
    (await import("./contestants.js")).providerTypes(() => opened().data.keys()),
  async extendContestants(named, _data, { request }) {
    if (request.poison) (await import("./contestants.js")).requirePoisonable(named);
    return named;
  },

  grader: async ({ data, openCases, graderVersion }) =>
    (await import("./grading/grader.js")).createGrader(
      await openCases(),
      data.keys(),
      graderVersion,
    ),
  scoreboard: investigationScoreboard,
  display: investigationDisplay,
  sharing: async () => (await import("./sharing/sharing.js")).investigationSharing,

  async audit(config, request, job) {
    const { path } = await (await import("./data.js")).investigationData.choose(
      config,
      request,
      job,
    );
    const audit = await (await import("./audit/audit.js")).auditEpisodeSet(config, path, job);
    return { json: audit, text: (await import("./audit/render.js")).renderEpisodeAudit(audit) };
  },
  async demo(config, job) {
    const { generateEpisodeSet } = await import("./truth/generate-set.js");
    const set = await generateEpisodeSet(config, { ...job, count: 24, events: 300 });
    return { providers: ["mock", "oracle"], episodes: set.path };
  },
  commands: [addEpisodesCommand, addTracesCommand],
  workerJobs: {
    noun: "trace",
    start: async (...worker) =>
      (await import("./traces/trace-queue.js")).makeQueuedTraces(...worker),
  },
});
