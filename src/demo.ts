import { join } from "node:path";
import { type Config, defaultProviderConfig } from "./config/schema.js";
import { playRun, type RunResult } from "./results/play-run.js";
import type { Track } from "./results/track.js";
import { writeReport } from "./sharing.js";
import type { JobOptions } from "./support/log.js";
import { tracks } from "./tracks.js";

/** Plays the synthetic data of every track that has some, with contestants that cost nothing, and writes a report. */
export async function playDemo(
  config: Config,
  job: JobOptions = {},
): Promise<{ runs: { track: Track; result: RunResult }[]; report: string }> {
  // Whatever the user's config calls "mock" or "sample", the demo must stay free and offline.
  const offline = { ...config, providers: { mock: defaultProviderConfig() }, datasets: {} };
  const runs = [];
  for (const track of tracks.all()) {
    if (track.demo)
      runs.push({
        track,
        result: await playRun(track, offline, await track.demo(offline, job), job),
      });
  }
  const out = join(config.paths.runs_root, "demo-report.html");
  const folders = runs.map(({ result }) => result.dir);
  await writeReport(offline, folders, { ...job, out });
  return { runs, report: out };
}
