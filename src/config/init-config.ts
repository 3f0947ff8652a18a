import { constants, copyFileSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { codeOf } from "../support/errors.js";
import { makeFolder } from "../support/files.js";
import { packagePath } from "../support/package-files.js";

const editable = /^(benchmark_config\.|pricing\.yaml|prompts)/;

/** Copies the shipped settings, prices and prompts into a folder. A file that is already there is kept as it is. */
export function initConfig(folder = "config"): { written: string[]; kept: string[] } {
  const shipped = packagePath("config");
  const names = readdirSync(shipped, { recursive: true, encoding: "utf8" }).sort();
  const result = { written: [] as string[], kept: [] as string[] };
  for (const name of names.filter(
    (each) => editable.test(each) && statSync(join(shipped, each)).isFile(),
  )) {
    const target = join(folder, name);
    makeFolder(dirname(target));
    try {
      copyFileSync(join(shipped, name), target, constants.COPYFILE_EXCL);
      result.written.push(target);
    } catch (error) {
      if (codeOf(error) !== "EEXIST") throw error;
      result.kept.push(target);
    }
  }
  return result;
}
