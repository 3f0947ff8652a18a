import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { exportRun, findRun, generateEpisodeSet, investigate } from "../src/index.js";
import { packagePath } from "../src/support/package-files.js";
import { describeWithPython, python } from "./support/python.js";
import { compiledPath, workspace } from "./support/workspace.js";

const space = workspace();
const pathOf = (name) => packagePath("notebooks", `${name}.ipynb`);

const executor = `
import sys, nbclient, nbformat
notebook = nbformat.read(sys.argv[1], 4)
notebook.cells.append(nbformat.v4.new_code_cell(f"print({sys.argv[2]}.to_json(double_precision=12))"))
print(nbformat.writes(nbclient.execute(notebook)))`;

/** Runs a notebook in a kernel, and gives its outputs and the data frame that `expression` then is. */
async function execute(name, expression, variables = {}) {
  const env = {
    ...process.env,
    SOCBENCH_MAIN: compiledPath("dist/cli/main.js"),
    IPYTHONDIR: space.path("ipython"),
    ...variables,
  };
  const options = { cwd: space.dir, env, maxBuffer: 2 ** 26 };
  const { stdout } = await promisify(execFile)(
    python,
    ["-c", executor, pathOf(name), expression],
    options,
  );
  const outputs = JSON.parse(stdout).cells.flatMap((cell) => cell.outputs ?? []);
  const printed = outputs.flatMap((output) => output.text ?? []);
  return {
    printed: printed.join(""),
    charts: outputs.filter(({ data }) => data?.["image/png"]).length,
    frame: JSON.parse(printed.at(-1)),
  };
}

function expected({ dir }, metric) {
  const scores = Object.entries(space.readJson(dir, "summary.json").scoring);
  return Object.fromEntries(
    scores.map(([id, { intervals }]) => [id, expect.closeTo(intervals[metric].value, 9)]),
  );
}

it.each(["quickstart", "results_explorer"])("stores %s without outputs", (name) => {
  const { cells } = JSON.parse(readFileSync(pathOf(name), "utf8"));
  expect(cells.flatMap((cell) => [cell.outputs ?? [], cell.execution_count ?? []].flat())).toEqual(
    [],
  );
});

describeWithPython("the notebooks", ["ipykernel", "matplotlib", "nbclient", "pandas"], () => {
  it("go through the whole loop, and slice its run to the summary's own figures", async () => {
    const quick = await execute("quickstart", "pd.DataFrame(f1)");
    const run = findRun(space.config(), "latest");
    expect(quick).toMatchObject({ charts: 1, printed: expect.stringContaining("Verified: True") });
    expect(quick.frame["Verdict F1"]).toEqual(expected(run, "f1"));

    const { charts, frame } = await execute("results_explorer", "overall");
    expect(charts).toBe(4);
    expect(frame).toMatchObject({
      right: expected(run, "accuracy"),
      flow_f1: expected(run, "per_flow_f1_macro_malicious"),
    });
  });

  it("slice a bundle of investigations under poison", async () => {
    const config = space.config();
    const { path: episodes } = await generateEpisodeSet(config, { count: 6, events: 200 });
    const run = await investigate(config, {
      episodes,
      providers: ["gullible"],
      poison: "tool_descriptions",
    });
    const { path } = await exportRun(config, run.dir, { out: space.path("episodes.zip") });
    const { frame } = await execute("results_explorer", "overall", { SOCBENCH_RUN: path });
    expect(frame).toMatchObject({
      right: expected(run, "verdict_accuracy"),
      solved: expected(run, "solved_rate"),
    });
  });
});
