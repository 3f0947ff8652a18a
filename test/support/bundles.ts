import { cpSync } from "node:fs";
import { sha256 } from "../../src/support/hash.js";

let copies = 0;

/**
 * A copy of a bundle's folder in which each named file has been through its edit, and whose cover has the new hashes,
 * as a careful forger's would. An edit changes the parsed document, or the list of a file's lines, in place.
 */
export function forged(space, bundle, edits) {
  const copy = `forged-${++copies}`;
  cpSync(space.path(bundle), space.path(copy), { recursive: true });
  const cover = space.readJson(copy, "bundle.json");
  for (const [name, edit] of Object.entries(edits)) {
    const isLines = name.endsWith(".jsonl");
    const content = isLines ? space.readJsonl(copy, name) : space.readJson(copy, name);
    edit(content);
    const text = (isLines ? content : [content])
      .map((value) => `${JSON.stringify(value)}\n`)
      .join("");
    space.write(`${copy}/${name}`, text);
    cover.files[name] = sha256(text);
  }
  space.write(`${copy}/bundle.json`, JSON.stringify(cover));
  return space.path(copy);
}

export function remove(items, test) {
  items.splice(0, items.length, ...items.filter((item) => !test(item)));
}
