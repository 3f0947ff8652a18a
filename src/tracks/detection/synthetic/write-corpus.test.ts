import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { workspace } from "../../../../test/support/workspace.js";
import { ensureSample, generatorVersion } from "./sample.js";
import { writeSyntheticCorpus } from "./write-corpus.js";

const small = { flows: 300, seed: 1 };

test("the same seed gives the same bytes, and another seed others", async () => {
  const { path, read } = workspace();
  for (const [name, seed] of [
    ["a.csv", 1],
    ["b.csv", 1],
    ["c.csv", 2],
  ])
    await writeSyntheticCorpus({ ...small, seed, path: path(name) });
  expect(read("b.csv")).toBe(read("a.csv"));
  expect(read("c.csv")).not.toBe(read("a.csv"));
  expect(read("a.csv").trimEnd().split("\n")).toHaveLength(301);
});

test("a file is replaced only by force", async () => {
  const { write, read } = workspace();
  const path = write("flows.csv", "mine");
  await expect(writeSyntheticCorpus({ ...small, path })).rejects.toThrow(/already exists.*--force/);
  expect(read(path)).toBe("mine");
  await writeSyntheticCorpus({ ...small, path, force: true });
  expect(read(path)).toMatch(/^src_ip,dst_ip,/);
});

test("a folder, and a name that promises another format, are refused", async () => {
  const { dir, path } = workspace();
  await expect(writeSyntheticCorpus({ ...small, path: dir, force: true })).rejects.toThrow(
    /give --out a file name/,
  );
  await expect(writeSyntheticCorpus({ ...small, path: path("flows.csv.gz") })).rejects.toThrow(
    /\.csv or \.parquet/,
  );
});

test("a job that is stopped halfway leaves nothing behind", async () => {
  const { dir, path } = workspace();
  const stopper = new AbortController();
  const job = { signal: stopper.signal, onProgress: () => stopper.abort() };
  await expect(
    writeSyntheticCorpus({ flows: 6000, seed: 1, path: path("flows.csv") }, job),
  ).rejects.toThrow(/abort/);
  expect(readdirSync(dir)).toEqual([]);
});

test("callers that race for the bundled sample share one file, which is then left alone", async () => {
  const { dir } = workspace();
  const [folder, other] = await Promise.all([ensureSample(dir), ensureSample(dir)]);
  const written = statSync(join(folder, "flows.csv")).ino;
  expect([other, await ensureSample(dir)]).toEqual([folder, folder]);
  expect(statSync(join(folder, "flows.csv")).ino).toBe(written);
  expect(readdirSync(dir)).toEqual([`synthetic-sample-v${generatorVersion}`]);
  expect(readdirSync(folder)).toEqual(["flows.csv"]);
});
