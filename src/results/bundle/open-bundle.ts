import { statSync } from "node:fs";
import { join } from "node:path";
import type { z } from "zod";
import { type StoredRun, saveMetadata } from "../../engine/run/metadata.js";
import { UserError } from "../../support/errors.js";
import { readText } from "../../support/files.js";
import { fileSha256 } from "../../support/hash.js";
import { isObject, isWithinDepth, type Json, type JsonObject } from "../../support/json.js";
import { readLines } from "../../support/jsonl.js";
import { describeIssues } from "../../support/validate.js";
import { unpackBundle } from "./container.js";
import { bundleFiles, bundleFormatVersion, checksummedFiles, DamagedBundle } from "./format.js";
import * as schemas from "./schemas.js";

const deepest = 64;
const largestDocument = 2 ** 28;

/** A bundle, copied to a folder of ours, with every file in the shape of a run's. Its content is still a claim. */
export interface Bundle extends StoredRun {
  masked: boolean;
  caseIds: string[];
  manifest: JsonObject;
  prompts: schemas.Prompts;
  summary: JsonObject;
  /** The files that no longer have the hash that bundle.json gives. */
  changedFiles: string[];
}

export async function openBundle(path: string, dir: string): Promise<Bundle> {
  await unpackBundle(path, dir);
  function read<Value>(name: string, schema: z.ZodType<Value>): Value {
    if (statSync(join(dir, name)).size > largestDocument)
      throw new DamagedBundle(`${name} is far too large.`);
    const document = parsed(readText(join(dir, name)), name);
    if (
      name === bundleFiles.checksums &&
      isObject(document) &&
      Number(document.format_version) > bundleFormatVersion
    )
      throw new UserError(
        `${path} is from a later release of socbench: upgrade this one to read it.`,
      );
    return shaped(document, schema, name);
  }

  const { masked, files } = read(bundleFiles.checksums, schemas.checksumsSchema);
  const changedFiles: string[] = [];
  for (const name of checksummedFiles)
    if ((await fileSha256(join(dir, name))) !== files[name]) changedFiles.push(name);
  const bundle = {
    dir,
    masked,
    changedFiles,
    metadata: read(bundleFiles.metadata, schemas.metadataSchema),
    caseIds: read(bundleFiles.cases, schemas.casesSchema).case_ids,
    manifest: read(bundleFiles.dataManifest, schemas.manifestLinkSchema).manifest,
    prompts: read(bundleFiles.prompts, schemas.promptsSchema).contestants,
    summary: read(bundleFiles.summary, schemas.summarySchema),
  };
  await checkLines(dir, bundleFiles.journal, schemas.eventSchema);
  await checkLines(dir, bundleFiles.graded, schemas.rowSchema);
  await checkLines(dir, bundleFiles.floors, schemas.rowSchema);
  saveMetadata(bundle);
  return bundle;
}

async function checkLines(dir: string, name: string, schema: z.ZodType): Promise<void> {
  for await (const { text, number } of readLines(join(dir, name))) {
    const where = `${name}, line ${number},`;
    if (text.trim() !== "") shaped(parsed(text, where), schema, where);
  }
}

function parsed(text: string, where: string): Json {
  try {
    const value = JSON.parse(text.trim()) as Json;
    if (isWithinDepth(value, deepest)) return value;
  } catch {
    throw new DamagedBundle(`${where} is not valid JSON.`);
  }
  throw new DamagedBundle(`${where} is nested too deeply.`);
}

function shaped<Value>(value: Json, schema: z.ZodType<Value>, where: string): Value {
  const result = schema.safeParse(value);
  if (!result.success)
    throw new DamagedBundle(
      `${where} isn't as socbench writes it (${describeIssues(result.error)}).`,
    );
  return result.data;
}
