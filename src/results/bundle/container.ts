import {
  appendFileSync,
  copyFileSync,
  createReadStream,
  existsSync,
  lstatSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { Unzip, UnzipInflate, Zip, ZipDeflate } from "fflate";
import { messageOf, UserError } from "../../support/errors.js";
import { fileFault } from "../../support/files.js";
import { bundleFiles, DamagedBundle } from "./format.js";

const names: readonly string[] = Object.values(bundleFiles);
/** Bundles shrink by 10 to 40 times. A zip file that unpacks to far more is out to fill the disk. */
const mostShrinkage = 200;
const [leastRoom, mostRoom] = [2 ** 26, 2 ** 33];

export async function zipBundle(dir: string, out: string): Promise<void> {
  writeFileSync(out, "");
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    appendFileSync(out, chunk);
  });
  for (const name of names) {
    const entry = new ZipDeflate(name, { level: 6 });
    zip.add(entry);
    for await (const chunk of createReadStream(join(dir, name), { highWaterMark: 1 << 20 }))
      entry.push(chunk as Buffer);
    entry.push(new Uint8Array(), true);
  }
  zip.end();
}

/** Copies a bundle's files into `dir`. Only our own names are ever written, and no link is followed. */
export async function unpackBundle(path: string, dir: string): Promise<void> {
  if (!existsSync(path)) throw new UserError(`Can't read ${path}: it doesn't exist.`);
  if (statSync(path).isDirectory()) copyFolder(path, dir);
  else await unzip(path, dir);
  if (!existsSync(join(dir, bundleFiles.checksums)))
    throw new UserError(
      `${path} has no ${bundleFiles.checksums}, so it is no bundle: make one with "socbench export".`,
    );
  const missing = names.find((name) => !existsSync(join(dir, name)));
  if (missing) throw new DamagedBundle(`${missing} is missing.`);
}

function copyFolder(path: string, dir: string): void {
  for (const name of names) {
    const found = lstatSync(join(path, name), { throwIfNoEntry: false });
    if (found && !found.isFile())
      throw new DamagedBundle(`${name} is a link or a folder, not a file.`);
    if (found) copyFileSync(join(path, name), join(dir, name));
  }
}

async function unzip(path: string, dir: string): Promise<void> {
  let room = Math.min(mostRoom, Math.max(leastRoom, statSync(path).size * mostShrinkage));
  const reader = new Unzip((entry) => {
    // A bundle's folder that was zipped by hand has its files one level down.
    const name = names.find((known) => known === entry.name.split(/[\\/]/).at(-1));
    if (name === undefined) return;
    const target = join(dir, name);
    if (existsSync(target)) throw new DamagedBundle(`${name} is there twice.`);
    writeFileSync(target, "");
    entry.ondata = (error, chunk) => {
      if (error) throw error;
      room -= chunk.length;
      if (room < 0)
        throw new DamagedBundle("It unpacks to far more than a bundle of its size can hold.");
      appendFileSync(target, chunk);
    };
    entry.start();
  });
  reader.register(UnzipInflate);
  try {
    for await (const chunk of createReadStream(path, { highWaterMark: 1 << 14 }))
      reader.push(chunk as Buffer);
    reader.push(new Uint8Array(), true);
  } catch (error) {
    if (error instanceof UserError || fileFault(error)) throw error;
    throw new DamagedBundle(`The zip file is cut short or damaged (${messageOf(error)}).`);
  }
}
