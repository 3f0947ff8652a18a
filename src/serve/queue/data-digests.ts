import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Plan } from "../../engine/track.js";
import { fileSha256 } from "../../support/hash.js";

/** A data set's hash is only what its manifest says. These are of the bytes that attempts are really played on. */
export async function dataDigests({
  data,
  dataFiles,
}: Plan<unknown, unknown>): Promise<Record<string, string>> {
  if (statSync(data.path).isFile()) return { "the file of cases": await fileSha256(data.path) };
  const names = dataFiles ?? readdirSync(data.path, { recursive: true, encoding: "utf8" });
  const digests: Record<string, string> = {};
  for (const name of names) {
    const path = join(data.path, name);
    if (existsSync(path) && statSync(path).isFile())
      digests[name.replaceAll("\\", "/")] = await fileSha256(path);
  }
  return digests;
}
