// A track of a user's own, with a tool and options, and the mistakes that plain JavaScript lets through.
import { describe, expect, it } from "vitest";
import { workspace } from "./support/workspace.js";

function setUp(changes = "") {
  const space = workspace();
  space.write("numbers.txt", "1 2 3 4");
  space.write("config/benchmark_config.yaml", "plugins: [../plugin.mjs]");
  space.write(
    "plugin.mjs",
    `export default ({ addTrack, casesFromFile, rateMetric, z }) => addTrack({
      name: "parity",
      options: {
        numbers: z.string().describe("a file"),
        add: z.array(z.number()).default([]).describe("added to what the tool shows"),
        strict: z.boolean().default(true).describe("a switch"),
      },
      data: casesFromFile({
        option: "numbers",
        read: (text) => text.split(" ").map((n) => ({ id: n, brief: {}, view: { n: +n }, truth: n % 2 === 0 })),
        present: ({ brief, view }, { add }) => ({ brief, view: { n: add.reduce((a, b) => a + b, view.n) } }),
      }),
      prompt: "Say whether the number is even.",
      personas: [{ name: "counter" }],
      tools: [{ name: "peek", description: "", input: z.strictObject({}), run: (args, view) => view }],
      answer: { name: "answer", description: "", input: z.strictObject({ even: z.boolean() }) },
      contestants: () => [
        { name: "looker", kind: "scripted", play: async (a) => a.submit({ even: (await a.call("peek")).n % 2 === 0 }) },
      ],
      grader: ({ data }) => ({
        grade: ({ started, ended }) => ({ right: data.cases.get(started.case_id).truth === ended.answer?.even }),
      }),
      scoreboard: {
        metrics: [rateMetric({ name: "right", label: "Right", better: "higher" }, (row) => row.right)],
        succeeded: (row) => row.right,
      },
      ${changes}
    });`,
  );
  return {
    space,
    play: (...flags) => space.socbench(["parity", "--numbers", "numbers.txt", ...flags]),
  };
}

describe("a plugin's track", () => {
  it("lets an option change its cases, says where runs differ in one, and verifies", async () => {
    const { space, play } = setUp();
    const plain = (await play()).json().run_dir;
    const shifted = (await play("--add", "1,2", "--no-strict", "--reuse", plain)).json().run_dir;
    const scores = [plain, shifted].map(
      (dir) => space.readJson(dir, "summary.json").scoring["looker/counter"].right,
    );
    expect(scores).toEqual([1, 0]);
    expect(space.readJson(shifted, "run_metadata.json").case_settings).toEqual({
      add: [1, 2],
      strict: false,
    });
    expect((await space.socbench(["compare", plain, shifted])).stdout).toContain(
      "under different settings",
    );
    await space.socbench(["export", shifted, "--out", "bundle"]);
    expect((await space.socbench(["verify", "bundle", "--data", "numbers.txt"])).code).toBe(0);
  });

  it.each([
    ["personas: [],", "has no persona"],
    ["contestants: [],", "give a function that returns the list"],
    ["grader: () => ({ grade: () => ({ right: true, cost_usd: 0 }) }),", "gives the key cost_usd"],
    ["grader: () => ({ grade: () => ({}) }),", "The metric right gave undefined"],
    ['data: casesFromFile({ option: "numbers", read: () => [{ id: 1, brief: {} }] }),', "0.id"],
  ])("is refused with %s", async (changes, message) => {
    const { code, stderr } = await setUp(changes).play();
    expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});
