import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { afterAll, inject } from "vitest";
import { loadConfig } from "../../src/config/load-config.js";

/** A file of the package as it was compiled for this run of the tests. */
export const compiledPath = (...parts) => join(inject("compiled"), ...parts);

const main = compiledPath("dist/cli/main.js");
// A developer's real keys must never reach a test.
const keyless = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/_(API_KEY|BASE_URL)$/.test(name)),
);

const folders = [];
afterAll(() => {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true });
});

/** A throwaway folder in which to run whole commands, or to point the library at. */
export function workspace() {
  const dir = mkdtempSync(join(tmpdir(), "socbench-test-"));
  folders.push(dir);
  const path = (...parts) => resolve(dir, ...parts);
  const read = (...parts) => readFileSync(path(...parts), "utf8");

  function write(name, content) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
    return path(name);
  }

  function start(args, env = {}) {
    const child = spawn(process.execPath, [main, ...args], {
      cwd: dir,
      env: { ...keyless, ...env },
    });
    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"]) {
      child[stream].setEncoding("utf8").on("data", (text) => {
        output[stream] += text;
      });
    }
    const ended = new Promise((done) => {
      child.on("close", (code) => done({ code, ...output, json: () => JSON.parse(output.stdout) }));
    });
    return { child, ended };
  }

  return {
    dir,
    path,
    read,
    write,
    start,
    socbench: (args, env) => start(args, env).ended,
    readJson: (...parts) => JSON.parse(read(...parts)),
    readJsonl: (...parts) =>
      read(...parts)
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
    /** The defaults, with every output path inside this folder. */
    config(overrides = {}) {
      const config = loadConfig(write("empty.yaml", ""), overrides);
      for (const [key, value] of Object.entries(config.paths)) config.paths[key] = path(value);
      return config;
    },
  };
}
