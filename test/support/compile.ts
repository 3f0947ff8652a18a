import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { packagePath } from "../../src/support/package-files.js";

/** Vitest's global setup. Tests start the command hundreds of times, so it is compiled once, from the source as it is. */
export default async function compile({ provide }) {
  mkdirSync(packagePath(".cache"), { recursive: true });
  const root = mkdtempSync(packagePath(".cache", "compiled-"));
  const sources = readdirSync(packagePath("src"), { recursive: true }).filter((name) =>
    /(?<!\.test)\.ts$/.test(name),
  );
  await build({
    entryPoints: sources.map((name) => packagePath("src", name)),
    outdir: join(root, "dist"),
    outbase: packagePath("src"),
    format: "esm",
    target: "node20",
  });
  for (const part of ["package.json", "config", "models", "examples", "dist/web"]) {
    if (existsSync(packagePath(part)))
      cpSync(packagePath(part), join(root, part), { recursive: true });
  }
  provide("compiled", root);
  return () => rmSync(root, { recursive: true, force: true });
}
