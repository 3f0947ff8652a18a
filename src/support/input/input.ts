import { pipeline, Readable } from "node:stream";
import { UserError } from "../errors.js";
import { cantRead } from "../files.js";
import { listMembers, tooManyMembers } from "./archives.js";
import { type Chunks, decompress } from "./decompress.js";
import { type FoundFile, findFiles, isHidden } from "./find-files.js";
import {
  inflatesTooFar,
  maxArchiveMembers,
  maxInflation,
  maxLayers,
  paddingAllowance,
} from "./limits.js";
import { seekableFile, spool } from "./seekable.js";
import {
  describeKind,
  type InputKind,
  kindOf,
  signatureLength,
  type WrapperKind,
} from "./signatures.js";

/**
 * One file's content, with any archive and compression taken off. It can be read many times, and at
 * any time.
 */
export interface Input {
  /** For messages: the path as the user wrote it, and then the path within any archive. */
  name: string;
  /** Where the content lies on disk as it is. Undefined if it is compressed or in an archive. */
  path?: string | undefined;
  /** The file on disk that it is, or lies in. */
  file: FoundFile;
  /** Its path within that file, if that is an archive. */
  member?: string | undefined;
  kind: InputKind;
  /**
   * A new stream of Buffers. It fails with a `UserError` if the file is damaged or past a limit.
   */
  bytes(): Readable;
  /**
   * The content in pieces: UTF-8, or UTF-16 with a byte-order mark. Bytes that are neither become
   * U+FFFD.
   */
  text(): AsyncIterable<string>;
}

/** Content that may still be wrapped. */
interface Layer extends Pick<Input, "name" | "path" | "file" | "member"> {
  depth: number;
  read(): Chunks;
  /** What the archives within one file on disk have declared so far. */
  unpacked: { members: number; bytes: number };
}

async function* readLayer(layer: Layer): Chunks {
  try {
    yield* layer.read();
  } catch (error) {
    throw error instanceof UserError ? error : cantRead(layer.name, error);
  }
}

async function readStart(layer: Layer): Promise<Buffer> {
  let start = Buffer.alloc(0);
  for await (const chunk of readLayer(layer)) {
    start = Buffer.concat([start, chunk.subarray(0, signatureLength)]);
    if (start.length >= signatureLength) break;
  }
  return start;
}

async function* decode(bytes: () => Readable): AsyncIterable<string> {
  const { DecodeStream } = await import("encoding-sniffer");
  // Only the byte-order mark may decide: a `<meta charset>` further in is a log's data.
  const decoder = new DecodeStream({ defaultEncoding: "utf-8", maxBytes: 3 });
  yield* pipeline(bytes(), decoder, () => undefined);
}

function inputOf(layer: Layer, kind: InputKind): Input {
  const { name, path, file, member } = layer;
  const bytes = (): Readable => Readable.from(readLayer(layer), { objectMode: false });
  return { name, path, file, member, kind, bytes, text: () => decode(bytes) };
}

async function* unwrapArchive(layer: Layer, kind: "zip" | "tar"): AsyncGenerator<Input> {
  const { name, file, unpacked } = layer;
  const sizeOnDisk = Number(file.stats.size);
  const content = layer.path ? seekableFile(layer.path, sizeOnDisk) : await spool(readLayer(layer));
  const members = await listMembers(kind, { name, content, sizeOnDisk });
  if (members.some(({ path }) => path === "xl/workbook.xml" || path === "META-INF/manifest.xml")) {
    return yield inputOf(layer, "xlsx");
  }
  unpacked.members += members.length;
  for (const { size } of members) unpacked.bytes += size;
  if (unpacked.members > maxArchiveMembers) throw tooManyMembers(file.path);
  if (unpacked.bytes > Math.max(paddingAllowance, maxInflation * sizeOnDisk))
    throw inflatesTooFar(file.path);

  const visible = members.filter(({ path }) => !path.split("/").some(isHidden));
  if (visible.length === 0) yield inputOf(layer, "empty");
  for (const { path, read } of visible) {
    const member = layer.member ? `${layer.member}/${path}` : path;
    yield* unwrap({
      ...layer,
      name: `${name}/${path}`,
      path: undefined,
      member,
      depth: layer.depth + 1,
      read,
    });
  }
}

async function* unwrap(layer: Layer): AsyncGenerator<Input> {
  if (layer.depth > maxLayers) {
    throw new UserError(
      `${layer.name} lies under more than ${maxLayers} layers of packing, the limit: unpack it.`,
    );
  }
  const kind = kindOf(await readStart(layer));
  if (kind === "zip" || kind === "tar") return yield* unwrapArchive(layer, kind);
  if (kind !== "gzip" && kind !== "zstd") return yield inputOf(layer, kind);
  const read = (): Chunks =>
    decompress(layer.name, kind, layer.read(), Number(layer.file.stats.size));
  yield* unwrap({ ...layer, path: undefined, depth: layer.depth + 1, read });
}

function layerOf(file: FoundFile): Layer {
  const size = Number(file.stats.size);
  return {
    name: file.path,
    path: file.absolute,
    file,
    depth: 0,
    read: () => seekableFile(file.absolute, size).read(0, size),
    unpacked: { members: 0, bytes: 0 },
  };
}

/** A file as it lies on disk, with nothing taken off, and the wrapper that it has, if any. */
export async function unopened(
  file: FoundFile,
): Promise<{ input: Input; wrapper: WrapperKind | undefined }> {
  const layer = layerOf(file);
  const kind = file.stats.isSymbolicLink() ? "broken-link" : kindOf(await readStart(layer));
  const isWrapper = kind === "gzip" || kind === "zstd" || kind === "zip" || kind === "tar";
  return {
    input: inputOf(layer, isWrapper ? "binary" : kind),
    wrapper: isWrapper ? kind : undefined,
  };
}

/**
 * The inputs in one file: itself, or an archive's members. A file that grows meanwhile is read up
 * to its size now.
 */
export async function* inputsOf(file: FoundFile): AsyncGenerator<Input> {
  const layer = layerOf(file);
  if (file.stats.isSymbolicLink()) yield inputOf(layer, "broken-link");
  else yield* unwrap(layer);
}

/**
 * A file gives one input. A folder, zip or tar gives one for each file in it, in name order, but
 * for hidden ones.
 */
export async function* openInputs(path: string): AsyncGenerator<Input> {
  for (const file of findFiles([path])) yield* inputsOf(file);
}

/** Opens a path that must hold exactly one input. */
export async function openInput(path: string): Promise<Input> {
  let only: Input | undefined;
  for await (const input of openInputs(path)) {
    if (only)
      throw new UserError(
        `${path} holds more than one file (${only.name}, ${input.name}): name just one.`,
      );
    only = input;
  }
  if (!only) throw new UserError(`Can't read ${path}: it is a folder with no files.`);
  return only;
}

/** The error for an input whose kind a reader doesn't take. `expected` is such as "events". */
export function wrongKind(input: Input, expected: string): UserError {
  return new UserError(`${input.name} holds no ${expected}: it is ${describeKind(input.kind)}.`);
}
