import { plannedCases } from "../../engine/run/metadata.js";
import type { Track } from "../../engine/track.js";
import type { DetectionView } from "./corpus/view.js";
import { openGrader } from "./grading/grader.js";
import type { DetectionRow } from "./grading/row.js";
import { detectionScoreboard } from "./grading/scoreboard.js";
import { type DetectionRequest, indexOfRun, planDetection } from "./plan.js";

/** Given network flows: is this unit malicious, and which flows show it? */
export const detectionTrack: Track<DetectionRequest, DetectionRow, DetectionView> = {
  name: "detection",
  command: "run",
  scoreboard: detectionScoreboard,
  plan: planDetection,
  grader: (config, run) =>
    openGrader(indexOfRun(config, run), plannedCases(run), {
      maskAddresses: run.metadata.case_settings.mask_addresses === true,
      runDir: run.dir,
    }),
  sharing: async () => (await import("./sharing/sharing.js")).detectionSharing,
};
