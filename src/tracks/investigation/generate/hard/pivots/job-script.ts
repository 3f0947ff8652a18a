import * as act from "../../../world/activities/index.js";
import { describeJob, newJob, runDaily } from "../kit/jobs.js";
import type { Pivot } from "../kit/parts.js";
import { openShare, openShell } from "../kit/sessions.js";
import { OBJECTIVES } from "../objectives/index.js";

const DELAY = 170;

/** A routine job's script is overwritten, so its next run looks like any other. */
export const jobScript: Pivot = {
  name: "changing the script of a daily job",
  techniques: ["T1021.002", "T1053.005"],
  target: "windowsServers",
  runsAs: "job",
  isSession: false,
  needsDesktop: true,
  delay: DELAY,
  cross(scene, move) {
    const job = newJob(scene, move.to, move.jobAccount ?? move.user);
    describeJob(scene, job, move.duty ?? scene.random.pick(OBJECTIVES).work);
    const session = openShare(scene, move);
    act.useShare(scene, session, "C$", job.script, "write");
    scene.alsoUses("T1570", "T1574", "T1554", "T1080", "T1072", "T1565");
    scene.wait(scene.random.int(DELAY / 2, DELAY) * 60);
    return openShell(scene, runDaily(scene, job), move);
  },
};
