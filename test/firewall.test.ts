import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { expect, it } from "vitest";
import { packagePath } from "../src/support/package-files.js";
import { workspace } from "./support/workspace.js";

/** Checks a made-up source tree by the project's own rules, and gives each broken rule with the file that broke it. */
function violationsIn(files) {
  const space = workspace();
  cpSync(packagePath(".dependency-cruiser.cjs"), space.path(".dependency-cruiser.cjs"));
  space.write("tsconfig.json", JSON.stringify({ compilerOptions: { module: "NodeNext" } }));
  for (const [name, text] of Object.entries(files))
    space.write(`src/${name}`, `${text}\nexport const value = 1;\n`);
  const cruiser = packagePath("node_modules/dependency-cruiser/bin/dependency-cruise.mjs");
  const { stdout } = spawnSync(process.execPath, [cruiser, "src", "--output-type", "json"], {
    cwd: space.dir,
  });
  return JSON.parse(stdout)
    .summary.violations.map(({ rule, from }) => `${rule.name} ${from}`)
    .sort();
}

it("keeps every file of a new track from its answers, but for the listed kinds", () => {
  const violations = violationsIn({
    "tracks/new/truth/keys.ts": "",
    "tracks/new/grading/grader.ts": 'import "../truth/keys.js";',
    "tracks/new/contestants/oracle.ts": 'import "../truth/keys.js";',
    "tracks/new/track.ts": 'import "./grading/grader.js";',
    "tracks/new/tools/direct.ts": 'import "../truth/keys.js";',
    "tracks/new/contestants/by-the-grader.ts": 'import "../grading/grader.js";',
    "tracks/new/unheard-of/lazy.ts": 'await import("../truth/keys.js");',
    "tracks/other/grading/grader.ts": 'import "../../new/truth/keys.js";',
    "campaigns/truth/keys.ts": "",
    "tracks/new/tools/campaign.ts": 'import "../../../campaigns/truth/keys.js";',
    "engine/attempt.ts": 'import "../results/derive.js";',
    "results/derive.ts": "",
  });
  expect(violations).toEqual([
    "engine-imports-downward src/engine/attempt.ts",
    "label-firewall src/tracks/new/contestants/by-the-grader.ts",
    "label-firewall src/tracks/new/tools/campaign.ts",
    "label-firewall src/tracks/new/tools/direct.ts",
    "label-firewall src/tracks/new/unheard-of/lazy.ts",
    "tracks-stand-alone src/tracks/other/grading/grader.ts",
  ]);
});
