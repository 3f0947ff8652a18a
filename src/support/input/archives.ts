import { once } from "node:events";
import { pipeline, Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import type { Entry, ZipFile } from "yauzl";
import { UserError } from "../errors.js";
import { grouped } from "../text.js";
import { type Chunks, damaged, decompress } from "./decompress.js";
import { maxArchiveMembers } from "./limits.js";
import type { Seekable } from "./seekable.js";

export interface Member {
  /** Its path within the archive, with `/` between folders. */
  path: string;
  size: number;
  read(): Chunks;
}

export interface Archive {
  name: string;
  content: Seekable;
  /** The size of the outermost file. */
  sizeOnDisk: number;
}

export function tooManyMembers(name: string): UserError {
  return new UserError(
    `${name} holds over ${grouped(maxArchiveMembers)} files, the limit for an archive: unpack it.`,
  );
}

/**
 * Some published zips have a line end after their last record, which yauzl refuses and other tools
 * ignore.
 */
async function zipLength(content: Seekable): Promise<number> {
  const recordLength = 22;
  const start = Math.max(0, content.size - 0xffff - recordLength);
  const tail = await buffer(content.read(start, content.size));
  const at = tail.lastIndexOf("PK\x05\x06", -recordLength);
  if (at < 0 || at + recordLength > tail.length) return content.size;
  const commentLength = tail.readUInt16LE(at + recordLength - 2);
  return Math.min(content.size, start + at + recordLength + commentLength);
}

async function openZip({ content }: Archive): Promise<ZipFile> {
  const { default: yauzl } = await import("yauzl");
  class Reader extends yauzl.RandomAccessReader {
    override _readStreamForRange(start: number, end: number): Readable {
      return Readable.from(content.read(start, end), { objectMode: false });
    }
  }
  return yauzl.fromRandomAccessReaderPromise(new Reader(), await zipLength(content), {
    autoClose: false,
  });
}

async function* readZipEntry(archive: Archive, zip: ZipFile, entry: Entry): Chunks {
  const name = `${archive.name}/${entry.fileName}`;
  const compression = ({ 0: "none", 8: "deflate", 93: "zstd" } as const)[entry.compressionMethod];
  if (entry.isEncrypted())
    throw new UserError(`${name} is encrypted: unpack it with its password.`);
  if (!compression)
    throw new UserError(`${name} is compressed by a method other than deflate: unpack it.`);

  const { fileDataStart } = await zip
    .readLocalFileHeaderPromise(entry, { minimal: true })
    .catch((error) => Promise.reject(damaged(archive.name, "zip", error)));
  const stored = archive.content.read(fileDataStart, fileDataStart + entry.compressedSize);
  const chunks =
    compression === "none" ? stored : decompress(name, compression, stored, archive.sizeOnDisk);
  let checksum = 0;
  let size = 0;
  for await (const chunk of chunks) {
    checksum = crc32(chunk, checksum);
    size += chunk.length;
    if (size > entry.uncompressedSize) break;
    yield chunk;
  }
  if (checksum !== entry.crc32 || size !== entry.uncompressedSize) {
    throw damaged(archive.name, "zip", `${entry.fileName} fails its checksum`);
  }
}

async function listZip(archive: Archive): Promise<Member[]> {
  const zip = await openZip(archive);
  if (zip.entryCount > maxArchiveMembers) throw tooManyMembers(archive.name);
  const members: Member[] = [];
  for await (const entry of zip.eachEntry()) {
    if (entry.fileName.endsWith("/")) continue;
    const read = (): Chunks => readZipEntry(archive, zip, entry);
    members.push({ path: entry.fileName, size: entry.uncompressedSize, read });
  }
  return members;
}

async function listTar({ name, content }: Archive): Promise<Member[]> {
  const { default: tar } = await import("tar-stream");
  const extract = tar.extract();
  const members: Member[] = [];
  extract.on("entry", (header, body, next) => {
    const start = (header as unknown as { byteOffset: number }).byteOffset;
    const size = header.size ?? 0;
    const path = header.name.replace(/^(\.?\/)+/, "");
    if (header.type === "file")
      members.push({ path, size, read: () => content.read(start, start + size) });
    body.on("error", () => undefined);
    body.on("end", () =>
      next(members.length > maxArchiveMembers ? tooManyMembers(name) : undefined),
    );
    body.resume();
  });
  pipeline(Readable.from(content.read(0, content.size)), extract, () => undefined);
  await once(extract, "finish");
  return members;
}

/**
 * The files of an archive, in the order of their names. Links are left out, and nothing is written
 * to disk.
 */
export async function listMembers(kind: "zip" | "tar", archive: Archive): Promise<Member[]> {
  try {
    const members = kind === "zip" ? await listZip(archive) : await listTar(archive);
    return members.sort((a, b) => Number(a.path > b.path) - Number(a.path < b.path));
  } catch (error) {
    throw error instanceof UserError ? error : damaged(archive.name, kind, error);
  }
}
