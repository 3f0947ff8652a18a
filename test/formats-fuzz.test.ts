import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { UserError } from "../src/support/errors.js";
import { Random } from "../src/support/random.js";
import { buildIndex } from "../src/tracks/detection/indexing/build-index.js";
import { linesOf, query, samples, writeParquet } from "./support/flow-files.js";
import { workspace } from "./support/workspace.js";

const runs = Number(process.env.SOCBENCH_FUZZ_RUNS ?? 16);
const scraps = [
  '"',
  '""',
  "'",
  ",",
  ";",
  "\t",
  "\n",
  "\r",
  "\0",
  "\\",
  "{",
  "[",
  "]",
  "-",
  "#",
  "1e999",
  "9".repeat(30),
  "\\u0000",
  "\\ud800",
  "é",
  ":",
];

const damages = [
  (bytes, random) => bytes.subarray(0, random.int(0, bytes.length)),
  (bytes, random) => bytes.subarray(random.int(0, bytes.length)),
  (bytes, random) =>
    Buffer.from(random.shuffled(bytes.toString("latin1").split("\n")).join("\n"), "latin1"),
  (bytes, random) =>
    Buffer.from(bytes.map((byte) => (random.chance(0.004) ? random.int(0, 255) : byte))),
  (bytes, random) => {
    const scrap = (character) => (random.chance(0.01) ? random.pick(scraps) : character);
    return Buffer.from([...bytes.toString("latin1")].map(scrap).join(""), "latin1");
  },
];

it("makes of any damaged file a sound index or a user's error", {
  timeout: 120_000 + runs * 2000,
}, async () => {
  const source = workspace().path("flows.parquet");
  await writeParquet(
    source,
    "SELECT '10.0.0.1' AS src_ip, '10.0.0.' || n AS dst_ip, n AS ts_start FROM range(200) t(n)",
  );
  const texts = samples.map((sample) =>
    Buffer.from(`${Array(8).fill(linesOf(sample).join("\n")).join("\n")}\n`),
  );
  const files = [...texts, readFileSync(source), gzipSync(texts[0])];
  const outcomes = new Set();

  for (let seed = 0; seed < runs; seed++) {
    const random = new Random("fuzz", seed);
    let bytes = files[seed % files.length];
    for (let round = random.int(1, 2); round > 0; round--)
      bytes = random.pick(damages)(bytes, random);
    const space = workspace();
    const request = { paths: [space.write("flows", bytes)], skipBadRows: random.chance(0.8) };
    const result = await buildIndex(space.config(), request).catch((error) => error);

    outcomes.add(result instanceof Error);
    if (result instanceof Error) {
      expect(result, `seed ${seed}: ${result.stack}`).toBeInstanceOf(UserError);
      expect(readdirSync(space.path("indexes")), `seed ${seed}`).toEqual([]);
      continue;
    }
    const {
      files: [file],
      flow_count,
      dataset_hash,
    } = result.manifest;
    const [stored] =
      await query(`SELECT (SELECT count(*) FROM '${result.path}/flows.parquet') AS flows,
      (SELECT sum(flow_count) FROM '${result.path}/units.parquet') AS in_units`);
    expect(stored, `seed ${seed}`).toEqual({ flows: file.flows_kept, in_units: flow_count });
    expect(
      flow_count + file.rows_skipped + space.readJsonl(result.path, "rejects.jsonl").length,
    ).toBe(file.rows_read);
    expect(readdirSync(space.path("indexes"))).toEqual([dataset_hash]);
  }
  expect(outcomes.size).toBe(2);
});
