import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadCatalogue } from "../src/attack/catalogue.js";
import { loadConfig } from "../src/config/load-config.js";
import { quantile } from "../src/support/numbers.js";
import type { Episode } from "../src/tracks/investigation/episode.js";
import { generateEpisodes } from "../src/tracks/investigation/generate/generate-episodes.js";
import { searchLogs } from "../src/tracks/investigation/tools/search-logs.js";
import { createView } from "../src/tracks/investigation/tools/view.js";
import { generateEpisodeSet } from "../src/tracks/investigation/truth/generate-set.js";
import type { BenchRow } from "./bench-row.js";

const rounds = 15;

export async function benchEpisodes(): Promise<BenchRow[]> {
  return [await benchGeneration(), ...benchSearch(1000, 5), ...benchSearch(50_000, 50)];
}

async function benchGeneration(): Promise<BenchRow> {
  const root = mkdtempSync(join(tmpdir(), "socbench-bench-"));
  try {
    const config = loadConfig(undefined, { paths: { episodes_root: root } });
    const start = performance.now();
    await generateEpisodeSet(config);
    const seconds = (performance.now() - start) / 1000;
    return {
      work: "Generate and store 120 episodes",
      measured: `${seconds.toFixed(1)} s`,
      target: "10 s",
    };
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

function benchSearch(events: number, targetMs: number): BenchRow[] {
  const [first] = generateEpisodes({ count: 2, seed: "bench", events });
  if (!first) throw new Error("No episode was generated.");
  const view = createView(first.episode, loadCatalogue());
  const indexing = millisecondsOf(() => view.logSearch());
  const medians = questionsAbout(first.episode).map((question) => {
    const args = searchLogs.input.parse(question);
    const times = Float64Array.from({ length: rounds }, () =>
      millisecondsOf(() => searchLogs.run(args, view)),
    );
    return quantile(times.sort(), 0.5) ?? Number.NaN;
  });
  const size = `${events.toLocaleString("en-US")} events`;
  return [
    {
      work: `search_logs at ${size}: the slowest of ${medians.length} queries`,
      measured: `${Math.max(...medians).toFixed(1)} ms`,
      target: `${targetMs} ms`,
    },
    {
      work: `Index ${size}, once, at the first search`,
      measured: `${indexing.toFixed(0)} ms`,
      target: "none",
    },
  ];
}

/** From rare words to ones that nearly every event holds. */
function questionsAbout({ initial_alert: alert, log_corpus }: Episode): object[] {
  const address = log_corpus.find((event) => event.src_ip !== null)?.src_ip;
  return [
    { query: alert.title },
    { query: alert.description },
    { query: `${address}` },
    { query: "C:\\Windows\\System32 powershell.exe on 10" },
    { query: '"process created" source:windows', limit: 100 },
    { query: "EventID:4624 OR EventID:4625", offset: 20 },
    { query: "*svc* NOT backup" },
    { query: "*", host: alert.host ?? "", to: alert.timestamp ?? "" },
  ];
}

function millisecondsOf(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}
