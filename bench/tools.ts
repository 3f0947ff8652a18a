import { join } from "node:path";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { loadConfig } from "../src/config/load-config.js";
import { recordsOf, type Table } from "../src/engine/table.js";
import type { Tool } from "../src/engine/tool.js";
import { quantile, sum } from "../src/support/numbers.js";
import { withScratch } from "../src/support/scratch.js";
import { usualArguments } from "../src/tracks/detection/commands/smoke-tools.js";
import { Corpus } from "../src/tracks/detection/corpus/corpus.js";
import type { DetectionView } from "../src/tracks/detection/corpus/view.js";
import { buildIndex } from "../src/tracks/detection/indexing/build-index.js";
import { drawSample } from "../src/tracks/detection/sampling/draw-sample.js";
import { createTools } from "../src/tracks/detection/tools/registry.js";
import type { StoredIndex } from "../src/tracks/detection/truth/manifest.js";
import type { BenchRow } from "./bench-row.js";
import { writeFlowCorpus } from "./flow-corpus.js";
import { sharedCaptures } from "./paths.js";

const tools = createTools("unit");
const unitsTimed = 200;

export function benchTools(): Promise<BenchRow[]> {
  return withScratch(async (folder) => {
    const config = loadConfig(undefined, {
      paths: { index_root: join(folder, "indexes"), cache_dir: join(folder, "cache") },
    });
    const once = await buildIndex(config, { paths: [sharedCaptures()] });
    await writeFlowCorpus(once.path, join(folder, "ten-times.parquet"), 10);
    const tenTimes = await buildIndex(config, { paths: [join(folder, "ten-times.parquet")] });

    async function overUnits<Result>(
      index: StoredIndex,
      limit: number | undefined,
      measure: (views: AsyncIterable<DetectionView>) => Promise<Result>,
    ): Promise<Result> {
      const { unitIds } = await drawSample(index, config.sampling, "all", limit);
      const corpus = await Corpus.open(index.path, unitIds);
      async function* views(): AsyncGenerator<DetectionView> {
        for (const id of unitIds) yield corpus.view(id);
      }
      return measure(views()).finally(() => corpus.close());
    }

    const rows = [await overUnits(once, undefined, timelineTokens)];
    for (const within of [undefined, "capture"]) {
      const [small, large] = [
        await overUnits(once, unitsTimed, (views) => callTimes(views, within)),
        await overUnits(tenTimes, unitsTimed, (views) => callTimes(views, within)),
      ];
      rows.push({
        work: within ? "A tool call with `within: capture`" : "A tool call with its defaults",
        target: within ? "none" : "median ≤ 3 ms, and ≤ 2 × that at ten times the flows",
        measured: `median ${small.median.toFixed(2)} ms, 95th percentile ${small.p95.toFixed(1)} ms; median ${(large.median / small.median).toFixed(2)} × at ten times the flows`,
      });
    }
    return rows;
  });
}

function call(
  tool: Tool<DetectionView>,
  view: DetectionView,
  more: object = {},
): ReturnType<typeof tool.run> {
  return tool.run(tool.input.parse({ ...usualArguments(tool, view), ...more }), view);
}

/** Every tool once on each unit. */
async function callTimes(
  views: AsyncIterable<DetectionView>,
  within?: string,
): Promise<{ median: number; p95: number }> {
  const times: number[] = [];
  for await (const view of views) {
    for (const tool of tools.all()) {
      const startedAt = performance.now();
      JSON.stringify(await call(tool, view, within && tool.name !== "get_flows" ? { within } : {}));
      times.push(performance.now() - startedAt);
    }
  }
  times.sort((a, b) => a - b);
  return { median: quantile(times, 0.5) ?? Number.NaN, p95: quantile(times, 0.95) ?? Number.NaN };
}

/** The timeline of each scorable unit's busiest pair. Whole results are counted, so their headings are charged to the rows. */
async function timelineTokens(views: AsyncIterable<DetectionView>): Promise<BenchRow> {
  const tables: Table[] = [];
  for await (const view of views) {
    const [busiest] = (await view.scopes.unit.pairs({}, "flow_count", { limit: 1, offset: 0 }))
      .items;
    tables.push(
      (await call(tools.get("get_pair_timeline"), view, { dst_ip: busiest?.dst_ip })) as Table,
    );
  }
  const perRow = (chosen: Table[], form: (table: Table) => unknown): string =>
    (
      sum(chosen.map((table) => encode(JSON.stringify(form(table))).length)) /
      sum(chosen.map((table) => table.rows.length))
    ).toFixed(1);
  return {
    work: "Tokens for a row of `get_pair_timeline` (o200k), headings included",
    target: "≤ 30",
    measured: `${perRow(tables, (table) => table)}; ${perRow(tables, recordsOf)} as keyed objects`,
  };
}
