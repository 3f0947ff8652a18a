import { resolve } from "node:path";
import type { DataSet, DataSource, OpenCases } from "../engine/plan/data-source.js";
import { flagOf, type RunRequest } from "../engine/plan/options.js";
import type { Caveat } from "../support/caveats.js";
import { UserError } from "../support/errors.js";
import { readText } from "../support/files.js";
import { hashOf } from "../support/hash.js";
import type { Json, JsonObject } from "../support/json.js";
import { Random } from "../support/random.js";

export interface LabelledCase<Truth = Json, View = unknown> {
  /** Shown in run files, so it must not give the answer away. */
  id: string;
  /** What a contestant is told. */
  brief: JsonObject;
  /** What tools and scripted contestants may read. Left out, the case's id and its brief. */
  view?: View;
  /** What only the grader and the oracle may read. */
  truth: Truth;
}

export interface CaseFile<Truth, View> extends DataSet {
  cases: ReadonlyMap<string, LabelledCase<Truth, View>>;
}

export interface CaseFileReader<Truth, View> {
  /** The track's option that names the file. */
  option: string;
  /** Throws a `UserError` if the text isn't such a file. */
  read(text: string, path: string): LabelledCase<Truth, View>[];
  caveats?: Caveat[];
}

/** The data source of a track whose cases fit in one file, and in memory. */
export function casesFromFile<Truth, View>(
  reader: CaseFileReader<Truth, View>,
): DataSource<RunRequest, CaseFile<Truth, View>, OpenCases<View>> {
  const flag = flagOf(reader.option);
  return {
    noun: "file",
    howToRestore: "put it back",
    optionsFor: (path) => ({ [reader.option]: resolve(path) }),
    open: (path) => openCaseFile(reader, path),
    choose(_config, request) {
      const path = (request as Record<string, unknown>)[reader.option];
      if (typeof path !== "string") throw new UserError(`Name the file of cases with ${flag}.`);
      return openCaseFile(reader, path);
    },
    chooseCases({ cases }, { config: { sampling }, request: { unitId, mode, limit }, run }) {
      if (unitId !== undefined) {
        if (cases.has(unitId)) return { ids: [unitId] };
        throw new UserError(`The file has no case "${unitId}": its first is ${[...cases.keys()][0]}.`);
      }
      const usualCount = { smoke: sampling.smoke.min_total_units, full: sampling.full.full_unit_cap, all: cases.size };
      // Files are often sorted, so a short run takes a sample, not the first rows.
      const drawn = new Random(sampling.sample_seed).shuffled([...cases.keys()]);
      // How many cases a sample has was up to its owner's config.
      const count = limit ?? (run && mode !== "all" ? run.metadata.case_count : usualCount[mode]);
      return { ids: drawn.slice(0, count), seed: sampling.sample_seed };
    },
    openCases: ({ cases }) => ({
      openCase(id) {
        const found = cases.get(id);
        if (!found) throw new UserError(`The file has no case "${id}".`);
        return { id, brief: found.brief, view: found.view ?? ({ id, ...found.brief } as View) };
      },
    }),
  };
}

function openCaseFile<Truth, View>(reader: CaseFileReader<Truth, View>, path: string): CaseFile<Truth, View> {
  const listed = reader.read(readText(path), path);
  const cases = new Map(listed.map((one) => [one.id, one]));
  if (listed.length === 0) throw new UserError(`${path} holds no cases.`);
  if (cases.size < listed.length) throw new UserError(`${path} gives two cases the same id.`);
  // Of the cases and not of the bytes, so that a copy with other line ends is the same data set.
  const content = hashOf(listed, 64);
  return {
    hash: hashOf(["data set", content]),
    maskKey: content,
    path: resolve(path),
    manifest: { case_count: cases.size },
    caveats: reader.caveats ?? [],
    cases,
  };
}
