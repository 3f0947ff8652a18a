/** What socbench has readers for. */
export type ReadableKind = "text" | "parquet" | "evtx" | "pcap" | "pcapng";

/** What is taken off or opened before an input is handed out. */
export type WrapperKind = "gzip" | "zstd" | "zip" | "tar";

/** Each phrase follows "it is", and gives the way out. */
const refusals = {
  empty: "empty",
  "broken-link": "a link to nothing",
  xlsx: "a spreadsheet's workbook: save it as CSV",
  xls: "an Excel workbook: save it as CSV",
  bzip2: "compressed with bzip2: unpack it",
  xz: "compressed with xz: unpack it",
  lz4: "compressed with LZ4: unpack it",
  "7z": "a 7-Zip archive: unpack it",
  rar: "a RAR archive: unpack it",
  nfcapd: 'a binary file of nfcapd: export it with "nfdump -r FILE -o csv"',
  "utf-32": "UTF-32 text: save it as UTF-8",
  binary: "binary, or UTF-16 with no byte-order mark: give UTF-8 text",
};

export type RefusedKind = keyof typeof refusals;
export type InputKind = ReadableKind | RefusedKind;

const descriptions: Record<InputKind, string> = {
  ...refusals,
  text: "text",
  parquet: "a Parquet file",
  evtx: "a Windows event log (EVTX)",
  pcap: "a packet capture",
  pcapng: "a packet capture",
};

/** Words that follow "it is", for a message about an input that a reader can't take. */
export function describeKind(kind: InputKind): string {
  return descriptions[kind];
}

/** Patterns for a file's first bytes, in hexadecimal. */
const signatures: [RegExp, InputKind | WrapperKind][] = [
  [/^1f8b/, "gzip"],
  [/^(28b52ffd|5.2a4d18)/, "zstd"],
  [/^504b(0304|0506)/, "zip"],
  [/^50415231/, "parquet"],
  [/^456c6646696c6500/, "evtx"],
  [/^(d4c3b2a1|a1b2c3d4|4d3cb2a1|a1b23c4d|34cdb2a1|a1b2cd34)/, "pcap"],
  [/^0a0d0d0a.{8}(4d3c2b1a|1a2b3c4d)/, "pcapng"],
  [/^d0cf11e0/, "xls"],
  [/^425a683/, "bzip2"],
  [/^fd377a58/, "xz"],
  [/^04224d18/, "lz4"],
  [/^377abcaf/, "7z"],
  [/^526172211a07/, "rar"],
  [/^0ca50[12]00/, "nfcapd"],
  [/^(fffe0000|0000feff)/, "utf-32"],
  [/^(fffe|feff)/, "text"],
];

/** How many bytes `kindOf` needs. A tar archive's mark lies furthest in. */
export const signatureLength = 512;

export function kindOf(start: Buffer): InputKind | WrapperKind {
  if (start.length === 0) return "empty";
  const hex = start.toString("hex", 0, 12);
  const known = signatures.find(([pattern]) => pattern.test(hex));
  if (known) return known[1];
  if (/^ustar(\0| {2}\0)/.test(start.toString("latin1", 257, 265))) return "tar";
  return start.subarray(0, 64).includes(0) ? "binary" : "text";
}
