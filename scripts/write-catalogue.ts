// Lists the files of the catalogue's sources, from a folder laid out as OWNER/REPOSITORY/COMMIT/PATH.
// Usage: npx tsx scripts/write-catalogue.ts MIRROR [SOURCE...]
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { gzipSync } from "node:zlib";
import { catalogueEntries, fileListPath } from "../src/data/catalogue.js";
import { sha256 } from "../src/support/hash.js";
import { requireKnown } from "../src/support/suggest.js";

function addressesUnder(mirror: string, folder: string): string[] {
  return readdirSync(join(mirror, folder), { recursive: true, encoding: "utf8" })
    .map((path) => `${folder}/${path.replaceAll(sep, "/")}`)
    .filter((address) => statSync(join(mirror, address)).isFile());
}

const [mirror, ...named] = process.argv.slice(2);
if (mirror === undefined) throw new Error("Usage: write-catalogue.ts MIRROR [SOURCE...]");
const entries = catalogueEntries();
requireKnown("source", named, [...entries.keys()]);

for (const [name, { origins }] of entries) {
  if (named.length > 0 && !named.includes(name)) continue;
  const addresses = origins.flatMap(({ address }) => addressesUnder(mirror, address)).sort();
  const lines = addresses.map((address) => {
    const content = readFileSync(join(mirror, address));
    return `${address}\t${content.length}\t${sha256(content)}\n`;
  });
  writeFileSync(fileListPath(name), gzipSync(lines.join(""), { level: 9 }));
  console.log(`${name}: ${lines.length} files`);
}
