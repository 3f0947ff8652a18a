import { describeJob, newJob, runDaily } from "../kit/jobs.js";
import type { Innocent } from "../kit/parts.js";
import { openShell } from "../kit/sessions.js";

export const dailyJob: Innocent = {
  name: "daily_job",
  category: "scheduled_automation",
  isUnattended: true,
  play(scene, { jobServer, objective, end }) {
    const job = newJob(scene, jobServer, scene.cast.one(scene.company.serviceAccounts));
    describeJob(scene, job, objective.work);
    scene.root(-2, `The Task Scheduler started the daily job ${job.name} on ${jobServer.name}.`);
    return openShell(scene, runDaily(scene, job), { until: end });
  },
};
