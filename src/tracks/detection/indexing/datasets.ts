import { existsSync } from "node:fs";
import type { Config } from "../../../config/schema.js";
import { UserError } from "../../../support/errors.js";
import type { JobOptions } from "../../../support/log.js";
import { suggestion } from "../../../support/suggest.js";
import { type BuiltIndex, buildIndex, type IndexRequest } from "./build-index.js";

export const sampleDataset = "sample";

/** What to index for a name under `datasets:`, the built-in `sample`, or a path. */
export async function datasetRequest(config: Config, nameOrPath: string): Promise<IndexRequest> {
  const dataset = Object.hasOwn(config.datasets, nameOrPath)
    ? config.datasets[nameOrPath]
    : undefined;
  if (dataset) {
    const {
      paths,
      format,
      timezone,
      date_order: dateOrder,
      columns,
      label_group,
      labels,
      inject,
      seed,
    } = dataset;
    const {
      skip_bad_rows: skipBadRows,
      row_order_time: rowOrderTime,
      one_capture: oneCapture,
    } = dataset;
    const assumeBenign = label_group === "benign" || undefined;
    return {
      paths,
      format,
      timezone,
      dateOrder,
      columns,
      assumeBenign,
      skipBadRows,
      rowOrderTime,
      oneCapture,
      oneWay: dataset.one_way,
      labels,
      inject,
      seed,
    };
  }
  if (nameOrPath === sampleDataset) {
    const { ensureSample } = await import("../synthetic/sample.js");
    return { paths: [await ensureSample(config.paths.cache_dir)] };
  }
  if (existsSync(nameOrPath)) return { paths: [nameOrPath] };
  const names = [...new Set([sampleDataset, ...Object.keys(config.datasets)])];
  throw new UserError(
    `"${nameOrPath}" is neither a data set nor a path that exists: ${suggestion(nameOrPath, names)}.`,
  );
}

export async function indexDataset(
  config: Config,
  nameOrPath: string,
  job?: JobOptions,
): Promise<BuiltIndex> {
  return buildIndex(config, await datasetRequest(config, nameOrPath), job);
}
