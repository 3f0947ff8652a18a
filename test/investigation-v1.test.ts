import { expect, it } from "vitest";
import { exportRun, generateEpisodeSet, investigate, verify } from "../src/index.js";
import { investigationV1 } from "../src/tracks/investigation/suites/investigation-v1.js";
import { workspace } from "./support/workspace.js";

it("makes the suite's episodes with the pinned hash, and the oracle solves them", {
  timeout: 600_000,
}, async () => {
  const request = { suite: "investigation-v1", providers: ["oracle"], limit: 12 };
  const space = workspace();
  const { dir, summary } = await investigate(space.config(), request);
  expect(space.readJson(dir, "run_metadata.json").dataset_hash).toBe(investigationV1.dataHash);
  expect(summary.scoring["oracle/incident_responder"].solved_rate).toBe(1);
});

it("names the tier in a bundle, and says how to make a hard set again", async () => {
  const space = workspace();
  const config = space.config();
  const set = await generateEpisodeSet(config, {
    tier: "hard",
    count: 2,
    events: 5000,
    seed: 48151623429,
  });
  const { dir } = await investigate(config, { episodes: set.path, providers: ["oracle"] });
  await exportRun(config, dir, { out: space.path("bundle") });
  const { manifest } = space.readJson("bundle", "index_manifest_link.json");
  expect(manifest.generated_with).toEqual({ tier: "hard", count: 2, events: 5000 });
  expect(await verify(config, space.path("bundle"))).toMatchObject({ verified: true });
  await expect(verify(workspace().config(), space.path("bundle"))).rejects.toThrow(
    "episodes generate --tier hard --count 2 --events 5000",
  );
});
