import { existsSync, mkdtempSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { messageOf, UserError } from "../../../support/errors.js";
import { fileFault, makeFolder } from "../../../support/files.js";
import { withDraft } from "../../../support/scratch.js";
import { modelFiles } from "../detectors/learned/model-file.js";

export const heldOutTableFile = "leave-one-capture-out.json";
const ownFiles = [modelFiles.heldOut, heldOutTableFile, modelFiles.weights, modelFiles.description];

/** Checked before any training, so that a wrong path costs no time. */
export function requireWritableFolder(folder: string, force: boolean): void {
  try {
    makeFolder(folder);
    rmSync(mkdtempSync(join(folder, ".draft-")), { recursive: true });
  } catch (error) {
    const cause = fileFault(error) ?? messageOf(error);
    throw new UserError(`Can't write a model in ${folder}: ${cause}.`);
  }
  const taken = ownFiles.find((name) => existsSync(join(folder, name)));
  if (taken !== undefined && !force) {
    throw new UserError(
      `${join(folder, taken)} is already there: choose another --out, or add --force to replace it.`,
    );
  }
}

/**
 * An earlier model stays until `write` has finished, and other files in the folder are left alone.
 */
export function replaceModel<Result>(
  folder: string,
  write: (draft: string) => Promise<Result>,
): Promise<Result> {
  return withDraft(folder, async (draft) => {
    const result = await write(draft);
    for (const name of ownFiles) rmSync(join(folder, name), { recursive: true, force: true });
    for (const name of readdirSync(draft)) renameSync(join(draft, name), join(folder, name));
    return result;
  });
}
