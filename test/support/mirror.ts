import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { sharedData } from "./shared-data.js";

const cache = fileURLToPath(new URL("../../.cache/mirror", import.meta.url));

/**
 * The folder that holds an archive of ../shared/data/mirror, such as `sigma`, as OWNER/REPOSITORY/COMMIT/PATH. It is
 * unpacked on first use, and all tests share it, so don't write in it.
 */
export function unpackedMirror(name: string): string {
  const archive = sharedData("mirror", `${name}.tar.xz`);
  // An archive that is replaced gets a new folder.
  const { size, mtimeMs } = statSync(archive);
  const folder = join(cache, `${name}-${size}-${Math.round(mtimeMs)}`);
  if (existsSync(folder)) return folder;
  mkdirSync(cache, { recursive: true });
  const draft = mkdtempSync(join(cache, ".draft-"));
  try {
    execFileSync("tar", ["-xf", archive, "-C", draft]);
    renameSync(draft, folder);
  } catch (error) {
    // The folder appears whole or not at all, so it is fine if another test file was first.
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}

/** The paths of an archive's files whose names end in `ending`, such as `.evtx`, in any case. */
export function mirrorFiles(name: string, ending: string): string[] {
  const folder = unpackedMirror(name);
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => path.toLowerCase().endsWith(ending))
    .sort()
    .map((path) => join(folder, path));
}
