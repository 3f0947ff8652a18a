import { decodeText, isGzip, readBytes } from "./file-text.js";

export type FileHead =
  | { kind: "parquet"; gzipped: boolean }
  | { kind: "text"; lines: string[] }
  /** `why` follows "it is". */
  | { kind: "other"; why: string };

const headSize = 1 << 16;
const headLines = 200;

const notFlowText: [signature: RegExp, why: string][] = [
  [/^504b0304/, "a zip archive or an Excel workbook: unpack it, or save it as CSV"],
  [/^d0cf11e0/, "an Excel workbook: save it as CSV"],
  [/^(d4c3b2a1|a1b2c3d4|4d3cb2a1|0a0d0d0a)/, 'a packet capture: make flows of it first, as with "zeek -r FILE"'],
  [/^0ca50[12]00/, 'a binary file of nfcapd: export it with "nfdump -r FILE -o csv"'],
  [/^(28b52ffd|425a683|fd377a58|377abcaf|04224d18)/, "compressed with something other than gzip: unpack it"],
  [/^(fffe0000|0000feff)/, "UTF-32 text: save it as UTF-8"],
];

function whyNotText(start: Buffer): string | undefined {
  const signature = start.toString("hex", 0, 4);
  const known = notFlowText.find(([pattern]) => pattern.test(signature));
  if (known) return known[1];
  if (start.toString("latin1", 257, 262) === "ustar") return "a tar archive: unpack it";
  const isBinary = !/^(fffe|feff)/.test(signature) && start.subarray(0, 64).includes(0);
  return isBinary ? "binary, or UTF-16 with no byte-order mark: give UTF-8 text or Parquet" : undefined;
}

/** Enough of a file's beginning to tell what it is. */
export async function readHead(path: string): Promise<FileHead> {
  const bytes = readBytes(path, headSize);
  try {
    const { value: start } = await bytes.next();
    if (!start) return { kind: "other", why: "empty" };
    if (start.toString("latin1", 0, 4) === "PAR1") return { kind: "parquet", gzipped: await isGzip(path) };
    const why = whyNotText(start);
    if (why) return { kind: "other", why };

    let text = "";
    let lineEnds = 0;
    for await (const piece of decodeText(path, startingWith(start, bytes))) {
      text += piece.text;
      lineEnds += piece.lineEnds;
      if (lineEnds > headLines || (lineEnds > 1 && text.length > 1 << 22)) {
        return { kind: "text", lines: text.split("\n", Math.min(lineEnds, headLines)) };
      }
    }
    return text.trim() === "" ? { kind: "other", why: "empty" } : { kind: "text", lines: text.split("\n") };
  } finally {
    await bytes.return(undefined);
  }
}

async function* startingWith(first: Buffer, rest: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  yield first;
  yield* rest;
}
