export const chunkHeaderSize = 512;
const signature = Buffer.from("**\0\0", "latin1");
/** A record's XML follows its signature, size, number and time. A copy of the size ends it. */
const [headerSize, trailerSize] = [24, 4];
const smallestRecord = headerSize + trailerSize;

/** Where a record lies in its chunk. */
export interface Span {
  number: number;
  at: number;
  end: number;
  xmlAt: number;
  xmlEnd: number;
}

/** Null where no whole record starts at `at`. */
function recordAt(chunk: Buffer, at: number): Span | null {
  if (at + headerSize > chunk.length || chunk.readUInt32LE(at) !== signature.readUInt32LE())
    return null;
  const size = chunk.readUInt32LE(at + 4);
  const end = at + size;
  if (size < smallestRecord || end > chunk.length || chunk.readUInt32LE(end - trailerSize) !== size)
    return null;
  return {
    number: chunk.readUIntLE(at + 8, 6),
    at,
    end,
    xmlAt: at + headerSize,
    xmlEnd: end - trailerSize,
  };
}

/** The whole records that start before `end`. After damage, the search goes on at the next signature. */
export function findRecords(chunk: Buffer, end: number): Span[] {
  const spans: Span[] = [];
  for (let at = chunkHeaderSize; at !== -1 && at < end; ) {
    const span = recordAt(chunk, at);
    if (span) spans.push(span);
    at = span ? span.end : chunk.indexOf(signature, at + 1);
  }
  return spans;
}

/** Whether two records' numbers are as far apart as the bytes between them allow. */
function follows(span: Span, earlier: Span): boolean {
  const skipped = span.number - earlier.number - 1;
  return skipped >= 0 && skipped * smallestRecord <= span.at - earlier.end;
}

/** For a chunk with no header to say where its records end. Leftovers in its free space are out of sequence. */
export function findConsecutiveRecords(chunk: Buffer): Span[] {
  const spans: Span[] = [];
  for (const span of findRecords(chunk, chunk.length)) {
    const last = spans.at(-1);
    if (!last || follows(span, last)) spans.push(span);
  }
  return spans;
}

/** Records that were written after the header of their chunk, in a log that was copied while in use. */
export function findLaterRecords(chunk: Buffer, lastCounted: Span | undefined): Span[] {
  const spans: Span[] = [];
  for (let last = lastCounted; last; ) {
    const span = recordAt(chunk, last.end);
    if (!span || !follows(span, last)) break;
    spans.push(span);
    last = span;
  }
  return spans;
}
