import { join } from "node:path";
import { type Config, defaultProviderConfig } from "./config/schema.js";
import type { Track } from "./engine/track.js";
import { playRun, type RunResult } from "./results/play-run.js";
import { writeReport } from "./sharing.js";
import type { JobOptions } from "./support/log.js";
import { detectionTrack } from "./tracks/detection/track.js";
import { investigationTrack } from "./tracks/investigation/track.js";
import { generateEpisodeSet } from "./tracks/investigation/truth/generate-set.js";

const demoUnits = 180;
const demoEpisodes = { count: 24, events: 300 };

/** Plays the synthetic data of every track with contestants that cost nothing, and writes a report of it. */
export async function playDemo(
  config: Config,
  job: JobOptions = {},
): Promise<{ runs: { track: Track; result: RunResult }[]; report: string }> {
  // Whatever the user's config calls "mock" or "sample", the demo must stay free and offline.
  const offline = { ...config, providers: { mock: defaultProviderConfig() }, datasets: {} };
  const detection = await playRun(
    detectionTrack,
    offline,
    { providers: ["mock", "oracle"], detectors: ["encoder", "trees"], mode: "full", limit: demoUnits },
    job,
  );
  const { path: episodes } = await generateEpisodeSet(offline, { ...job, ...demoEpisodes });
  const investigation = await playRun(investigationTrack, offline, { providers: ["mock", "oracle"], episodes }, job);
  const out = join(config.paths.runs_root, "demo-report.html");
  await writeReport(offline, [detection.dir, investigation.dir], { ...job, out });
  const runs = [
    { track: detectionTrack, result: detection },
    { track: investigationTrack, result: investigation },
  ];
  return { runs, report: out };
}
