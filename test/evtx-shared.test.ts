import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { expect, it } from "vitest";
import { Random } from "../src/support/random.js";
import { chunkSize, fileHeaderSize, setChecksums } from "./support/evtx-encoder.js";
import { damageBytes, readPartly } from "./support/evtx-reading.js";
import { mirrorFiles } from "./support/mirror.js";
import { describeWithPython, python } from "./support/python.js";
import { describeWithSharedData } from "./support/shared-data.js";

// Prints each file's events on a line. Node would round integers past 2^53 and drop repeated keys, which would hide
// a difference, so the first become text, as in our reader, and the second are refused.
const rustReader = `
import json, sys
from evtx import PyEvtxParser

def exact(digits):
    return int(digits) if abs(int(digits)) < 2**53 else digits

def unique(pairs):
    assert len(dict(pairs)) == len(pairs), "a key is repeated"
    return dict(pairs)

for path in json.load(sys.stdin):
    texts = [record["data"] for record in PyEvtxParser(path, number_of_threads=1).records_json()]
    print(json.dumps([json.loads(text, parse_int=exact, object_pairs_hook=unique) for text in texts]))
`;

function readWithRust(paths) {
  const options = { input: JSON.stringify(paths), encoding: "utf8", maxBuffer: 2 ** 28 } as const;
  const lines = execFileSync(python, ["-c", rustReader], options).trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

describeWithSharedData("public EVTX files", () => {
  describeWithPython("beside the Rust reader", ["evtx"], () => {
    it.each(["sigma", "evtx-to-mitre"])(
      "every file of %s gives the same events and values",
      async (archive) => {
        const paths = mirrorFiles(archive, ".evtx");
        const expected = readWithRust(paths);
        expect(expected.flat().length).toBeGreaterThan(200);
        for (const [index, path] of paths.entries()) {
          const found = await readPartly(readFileSync(path));
          expect(found, basename(path)).toEqual({ records: expected[index], damages: [] });
        }
      },
    );
  });

  it("accounts for every record of a damaged chunk", async () => {
    const random = new Random("evtx", "public files");
    for (const path of mirrorFiles("evtx-to-mitre", ".evtx")) {
      const file = readFileSync(path);
      const total = (await readPartly(file)).records.length;
      const chunk = file.subarray(fileHeaderSize, fileHeaderSize + chunkSize);
      damageBytes(chunk.subarray(512, chunk.readUInt32LE(48)), random);
      setChecksums(chunk);
      const { records, damages } = await readPartly(file);
      const lost = damages.reduce((sum, { lostRecords }) => sum + lostRecords, 0);
      expect(records.length + lost, basename(path)).toBe(total);
    }
  });
});
