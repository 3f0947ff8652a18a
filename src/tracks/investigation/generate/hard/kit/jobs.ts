import * as act from "../../../world/activities/index.js";
import type { Account, Host, Process } from "../../../world/model.js";
import { DAY, midnightOf } from "../../../world/time.js";
import { doChores, productName } from "./chores.js";
import { LOG_DAYS } from "./company.js";
import type { StoryScene } from "./story.js";

/** A script that the Task Scheduler runs at the same time each day. */
export interface Job {
  name: string;
  host: Host;
  account: Account;
  /** Below C:\. */
  script: string;
}

export function newJob({ random }: StoryScene, host: Host, account: Account): Job {
  const name = `${random.pick(["Sync", "Invoke", "Update", "Run"])}-${productName(random)}`;
  return { name, host, account, script: `ProgramData\\Jobs\\${name}.ps1` };
}

function launch(scene: StoryScene, { host, account, script }: Job): Process {
  return act.runScheduled(scene, host, account, `powershell.exe -NoProfile -File C:\\${script}`);
}

/** Runs the job now, and at this time on each other day of the log. Returns today's process. */
export function runDaily(scene: StoryScene, job: Job): Process {
  const today = midnightOf(scene.now);
  const timeOfDay = scene.now - today;
  for (let index = 0; index < LOG_DAYS; index++) {
    const day = scene.company.day + index * DAY;
    if (day !== today) scene.at(day + timeOfDay, () => doChores(scene, launch(scene, job), 1));
  }
  return launch(scene, job);
}

/** What the inventory says of a job's host. */
export function describeJob(scene: StoryScene, job: Job, duty: string): void {
  const how =
    "It reaches other servers with stored accounts, and acts on one only when a check calls for it.";
  scene.note(
    job.host,
    `Runs the daily job ${job.name} as ${job.account.name}. Its duty: ${duty} ${how}`,
  );
}
