import { existsSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Config } from "../../config/schema.js";
import { readJournal } from "../../engine/journal/journal-file.js";
import { finalRecords } from "../../engine/journal/records.js";
import {
  plannedCases,
  runFiles,
  runFormatVersion,
  type StoredRun,
} from "../../engine/run/metadata.js";
import { promptStem } from "../../engine/run/run-folder.js";
import { configSecretRemover } from "../../providers/config-secrets.js";
import { UserError } from "../../support/errors.js";
import { readJson, readText, readVersioned, writeJson } from "../../support/files.js";
import { fileSha256 } from "../../support/hash.js";
import { mapText } from "../../support/json.js";
import { JsonlWriter, readJsonLines } from "../../support/jsonl.js";
import { withDraft } from "../../support/scratch.js";
import type { RunSummary } from "../summary.js";
import type { Track } from "../track.js";
import { zipBundle } from "./container.js";
import { bundleFiles, bundleFormatVersion, checksummedFiles } from "./format.js";
import { publicEvent, publicMetadata, publicSummary } from "./scrub.js";

export interface ExportOptions {
  /** A name that ends in `.zip` gives one file, and any other a folder. */
  out: string;
  mask?: boolean;
}

export interface ExportedBundle {
  path: string;
  run_id: string;
  masked: boolean;
  complete: boolean;
  rendering_count: number;
}

/** Writes all that a stranger needs to check a run, and nothing of the machine that played it. */
export async function exportBundle(
  track: Track,
  config: Config,
  run: StoredRun,
  { out, mask = false }: ExportOptions,
): Promise<ExportedBundle> {
  const isZip = /\.zip$/i.test(out);
  requireRoom(out, isZip);
  const summary = await currentSummary(run);
  await withDraft(dirname(resolve(out)), async (draft) => {
    await writeFiles(track, config, run, { draft, mask, summary });
    if (isZip) await zipBundle(draft, join(draft, "bundle.zip"));
    else rmSync(out, { recursive: true, force: true });
    renameSync(isZip ? join(draft, "bundle.zip") : draft, out);
  });
  const { complete, rendering_count } = summary;
  return { path: out, run_id: run.metadata.run_id, masked: mask, complete, rendering_count };
}

/** Only an earlier bundle is replaced. */
function requireRoom(out: string, isZip: boolean): void {
  if (out !== "" && !existsSync(out)) return;
  const isFolder = out !== "" && statSync(out).isDirectory();
  const held = isFolder ? readdirSync(out) : [];
  const isOurs = held.includes(bundleFiles.checksums) && held.length <= checksummedFiles.length + 1;
  const onlyOurs =
    isOurs &&
    held.every((name) => name === bundleFiles.checksums || checksummedFiles.includes(name));
  if (isZip ? !isFolder : isFolder && resolve(out) !== resolve() && (held.length === 0 || onlyOurs))
    return;
  throw new UserError(
    `"${out}" is in the way, and is no bundle: give --out a new folder, or a name that ends in .zip.`,
  );
}

async function currentSummary({ dir, metadata }: StoredRun): Promise<RunSummary> {
  if (existsSync(join(dir, bundleFiles.checksums)))
    throw new UserError(`${dir} is a bundle already: export the run that it was made from.`);
  if (metadata.played_on) {
    throw new UserError(
      `Run ${metadata.run_id} is graded by other labels than its sample was drawn by, so nobody could draw it again: export a run on ${metadata.dataset_hash} itself.`,
    );
  }
  const path = join(dir, runFiles.summary);
  const summary = existsSync(path) ? readVersioned<RunSummary>(path, runFormatVersion) : undefined;
  let [attempts, errors] = [0, 0];
  for await (const { ended } of finalRecords(readJournal(join(dir, runFiles.journal)))) {
    attempts++;
    if (ended.outcome === "error") errors++;
  }
  if (summary?.rendering_count === attempts && summary.error_count === errors) return summary;
  const id = metadata.run_id;
  throw new UserError(
    `The results of run ${id} are behind its journal: wait for it to end, or run "socbench rescore ${id}".`,
  );
}

async function writeFiles(
  track: Track,
  config: Config,
  run: StoredRun,
  { draft, mask, summary }: { draft: string; mask: boolean; summary: RunSummary },
): Promise<void> {
  const { dir, metadata } = run;
  const sharing = await track.sharing();
  const withoutKeys = configSecretRemover(config);
  const hide = mask ? (await sharing.maskOf(config, run)).hide : undefined;
  const rewrite = hide ? (text: string) => hide(withoutKeys(text)) : withoutKeys;
  const write = (name: string, value: object): void =>
    writeJson(join(draft, name), { format_version: runFormatVersion, ...mapText(value, rewrite) });
  async function copyLines<Row extends object>(
    name: string,
    rows: AsyncIterable<Row>,
    change = (row: Row) => row,
  ) {
    const file = new JsonlWriter(join(draft, name));
    for await (const row of rows) file.write(mapText(change(row), rewrite));
    file.close();
  }

  // A version has the shape of a subnet, which a mask would rename.
  const { socbench_version, ...described } = publicMetadata(
    metadata,
    sharing.publicRequest(metadata.request),
  );
  writeJson(join(draft, bundleFiles.metadata), {
    ...mapText(described, rewrite),
    socbench_version,
  });
  const { manifest } = readVersioned<{ manifest: object }>(
    join(dir, runFiles.dataManifest),
    runFormatVersion,
  );
  write(bundleFiles.dataManifest, {
    dataset_hash: metadata.dataset_hash,
    manifest: sharing.publicManifest(manifest),
  });
  write(bundleFiles.cases, { case_ids: plannedCases(run) });
  write(bundleFiles.summary, publicSummary(summary));
  write(bundleFiles.prompts, {
    contestants: metadata.contestants.map(({ id }) => promptOf(dir, id)),
  });
  await copyLines(bundleFiles.journal, readJournal(join(dir, runFiles.journal)), publicEvent);
  for (const name of [bundleFiles.graded, bundleFiles.floors])
    await copyLines(name, readJsonLines<object>(join(dir, name)));

  const files: Record<string, string> = {};
  for (const name of checksummedFiles) files[name] = await fileSha256(join(draft, name));
  writeJson(join(draft, bundleFiles.checksums), {
    format_version: bundleFormatVersion,
    masked: mask,
    files,
  });
}

function promptOf(dir: string, id: string): object {
  const stem = promptStem(dir, id);
  return {
    id,
    system: existsSync(`${stem}.md`) ? readText(`${stem}.md`) : "",
    tools: readJson(`${stem}.tools.json`),
  };
}
