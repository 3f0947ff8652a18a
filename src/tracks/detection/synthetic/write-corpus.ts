import { writeFile } from "node:fs/promises";
import { sqlPath, withDatabase } from "../../../support/database.js";
import type { JobOptions } from "../../../support/log.js";
import {
  type CorpusTarget,
  copyStatement,
  isParquet,
  writeCorpusFile,
} from "../formats/corpus-file.js";
import { type CorpusOptions, synthesiseCorpus } from "./corpus.js";
import type { SyntheticFlow } from "./network.js";

export interface SyntheticSummary {
  flow_count: number;
  malicious_flow_count: number;
  capture_count: number;
  attacking_host_count: number;
}

const linesPerChunk = 2000;

const columnTypes = {
  src_ip: "VARCHAR",
  dst_ip: "VARCHAR",
  ts_start: "DOUBLE",
  protocol: "VARCHAR",
  src_port: "INTEGER",
  dst_port: "INTEGER",
  bytes_in: "BIGINT",
  bytes_out: "BIGINT",
  pkts_in: "BIGINT",
  pkts_out: "BIGINT",
  tcp_flags: "VARCHAR",
  flow_duration_ms: "DOUBLE",
  sampling_rate: "INTEGER",
  capture: "VARCHAR",
  Label: "INTEGER",
  Attack: "VARCHAR",
  synthetic: "BOOLEAN",
};

/** Writes a synthetic corpus in the canonical layout. It holds one network in memory at a time. */
export function writeSyntheticCorpus(
  options: CorpusOptions & CorpusTarget,
  job: JobOptions = {},
): Promise<SyntheticSummary> {
  return writeCorpusFile(options, async (draft) => {
    if (!isParquet(options.path)) return writeCsv(draft, options, job);
    const csv = `${draft}.csv`;
    const summary = await writeCsv(csv, options, job);
    const columns = Object.entries(columnTypes).map(([name, type]) => `'${name}': '${type}'`);
    const rows = `FROM read_csv(${sqlPath(csv)}, header = true, auto_detect = false, hive_partitioning = false, columns = {${columns}})`;
    await withDatabase((database) => database.run(copyStatement(rows, draft, options)));
    return summary;
  });
}

async function writeCsv(
  path: string,
  options: CorpusOptions,
  job: JobOptions,
): Promise<SyntheticSummary> {
  const summary = {
    flow_count: 0,
    malicious_flow_count: 0,
    capture_count: 0,
    attacking_host_count: 0,
  };
  await writeFile(path, `${Object.keys(columnTypes)}\n`);
  for (const { capture, flows } of synthesiseCorpus(options)) {
    job.signal?.throwIfAborted();
    await writeFile(path, csvChunks(flows, capture), { flag: "a" });
    const malicious = flows.filter(({ family }) => family !== null);
    summary.flow_count += flows.length;
    summary.malicious_flow_count += malicious.length;
    summary.capture_count += 1;
    summary.attacking_host_count += new Set(malicious.map(({ src_ip }) => src_ip)).size;
    job.onProgress?.({ done: summary.flow_count, total: options.flows });
  }
  return summary;
}

/** Small chunks cost the garbage collector far less than one text for a whole network. */
function* csvChunks(flows: SyntheticFlow[], capture: string): Generator<string> {
  for (let first = 0; first < flows.length; first += linesPerChunk) {
    yield flows
      .slice(first, first + linesPerChunk)
      .map((flow) => csvLine(flow, capture))
      .join("");
  }
}

/** No synthetic value is null or needs quoting. */
function csvLine(flow: SyntheticFlow, capture: string): string {
  const ends = `${flow.src_ip},${flow.dst_ip},${flow.ts_start.toFixed(6)},${flow.protocol},${flow.src_port},${flow.dst_port}`;
  const counters = `${flow.bytes_in},${flow.bytes_out},${flow.pkts_in},${flow.pkts_out}`;
  const truth = flow.family === null ? "0," : `1,${flow.family}`;
  return `${ends},${counters},${flow.tcp_flags},${flow.flow_duration_ms},${flow.sampling_rate},${capture},${truth},true\n`;
}
