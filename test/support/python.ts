import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { describeUnless } from "./needs.js";

export const python =
  process.env.SOCBENCH_PYTHON || fileURLToPath(new URL("../../.venv/bin/python", import.meta.url));

// Finding a module is quick, where importing it can take seconds.
const listMissing =
  "import sys, importlib.util as u; print(*(m for m in sys.argv[1:] if not u.find_spec(m)))";

/** A suite that needs Python with these top-level modules. Without them the suite is skipped, or in CI fails. */
export function describeWithPython(name, modules, suite) {
  const probe = spawnSync(python, ["-c", listMissing, ...modules], { encoding: "utf8" });
  const missing = probe.status === 0 ? probe.stdout.trim() : "the interpreter itself";
  const notice = `${python}, and this is missing: ${missing}. Install the requirements.txt files into .venv, or set SOCBENCH_PYTHON`;
  return describeUnless(missing !== "" && notice, name, suite);
}
