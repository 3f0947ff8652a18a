import { beforeAll, describe, expect, it } from "vitest";
import { playRun } from "../src/results/play-run.js";
import { detectionTrack } from "../src/tracks/detection/track.js";
import { smallNetwork } from "./support/small-network.js";
import { workspace } from "./support/workspace.js";

const space = workspace();

describe("commands on a finished run", () => {
  beforeAll(async () => {
    const dataset = space.write("flows.csv", smallNetwork());
    await playRun(detectionTrack, space.config(), {
      dataset,
      providers: ["oracle"],
      personas: ["soc_analyst"],
      mode: "all",
    });
  });

  it("prints the leaderboard as CSV, with the operating point", async () => {
    const flags = ["--output-format", "csv", "--flows-per-day", "1000", "--prevalence", "0.01"];
    const { code, stdout } = await space.socbench(["leaderboard", "latest", ...flags]);
    const [names, ...rows] = stdout
      .trim()
      .split("\n")
      .map((line) => line.split(","));
    const alarmist = rows.find(([name]) => name === "always_malicious/single_shot");
    expect([code, rows.length]).toEqual([0, 5]);
    expect(Number(alarmist[names.indexOf("false_alerts_per_day")])).toBeCloseTo(495);
  });

  it("exits 4 unless every gate passes", async () => {
    const gates = ["--fail-if-worse", "mcc", "--require", "recall>=0.6", "--require", "fpr<=0.2"];
    const [better, worse] = await Promise.all([
      space.socbench(["compare", "latest:always_benign", "latest", ...gates, "--json"]),
      space.socbench(["compare", "latest", "latest:always_benign/single_shot", ...gates]),
    ]);
    expect([better.code, worse.code]).toEqual([0, 4]);
    expect(better.json().pairs[0].metrics.mcc).toMatchObject({ value: 1, significant: true });
    expect(worse.stdout).toMatch(
      /FAIL: --fail-if-worse mcc.*\nFAIL: --require recall.*\nPASS: --require fpr/,
    );
  });
});
