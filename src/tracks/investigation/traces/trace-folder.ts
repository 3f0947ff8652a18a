import {
  closeSync,
  existsSync,
  fdatasyncSync,
  openSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { withRunLock } from "../../../engine/run/run-lock.js";
import { IncompleteError, messageOf, UserError } from "../../../support/errors.js";
import {
  fileFault,
  makeFolder,
  readVersioned,
  writeJson,
  writeWhole,
} from "../../../support/files.js";
import { validate } from "../../../support/validate.js";
import { addToCard, type DataCard, dataCardSchema, renderCard } from "./data-card.js";
import { TRACE_SPLITS, type TraceLine, type TraceSplit, traceFormatVersion } from "./trace.js";

export interface TraceFolder {
  path: string;
  card: DataCard;
}

const cardFile = "data-card.json";
const msBetweenCheckpoints = 2000;

export function splitFile(folder: string, split: TraceSplit): string {
  return join(folder, `${split}.jsonl`);
}

export function readCard(folder: string): DataCard | undefined {
  const path = join(folder, cardFile);
  if (!existsSync(path)) return undefined;
  return validate(dataCardSchema, readVersioned(path, traceFormatVersion), path);
}

export function openTraceFolder(folder: string): TraceFolder {
  const card = readCard(folder);
  if (!card) {
    throw new UserError(
      `${folder} has no ${cardFile}: name a folder that "socbench traces" wrote.`,
    );
  }
  if (!card.complete) {
    throw new UserError(`${folder} is unfinished: run the command that began it again.`);
  }
  return { path: resolve(folder), card };
}

/** For a command that can't resume: it may overwrite only what it left unfinished itself. */
export function requireNoTraces(
  folder: string,
  found: DataCard | undefined,
  isOwn: (card: DataCard) => boolean,
): void {
  if (found && (found.complete || !isOwn(found))) {
    throw new UserError(`${folder} holds traces already: name another --out, or delete it.`);
  }
}

/**
 * Appends traces to a folder. The card is the checkpoint: it counts only what is safely on disk,
 * and whatever lies beyond that is dropped. `start` gives the card to go on from, and `fill` says
 * whether it got to the end.
 */
export async function writeTraceFolder(
  folder: string,
  start: (found: DataCard | undefined) => DataCard,
  fill: (card: DataCard, add: (line: TraceLine) => void) => Promise<boolean>,
): Promise<TraceFolder> {
  try {
    makeFolder(folder);
  } catch (error) {
    throw new UserError(`Can't make ${folder}: ${fileFault(error) ?? messageOf(error)}.`);
  }
  try {
    return await withRunLock(folder, async () => {
      const found = readCard(folder);
      const files = TRACE_SPLITS.map((split) => splitFile(folder, split));
      const strayFile = files.find((path) => existsSync(path));
      if (!found && strayFile) {
        throw new UserError(`${strayFile} is in the way, with no ${cardFile}: name another --out.`);
      }
      const card = { ...start(found), complete: false };
      await append(folder, card, fill);
      return { path: resolve(folder), card };
    });
  } catch (error) {
    const cause = fileFault(error);
    if (cause === undefined) throw error;
    throw new IncompleteError(
      `Can't write in ${folder}: ${cause}. Mend that, then run the same command again.`,
    );
  }
}

async function append(
  folder: string,
  card: DataCard,
  fill: Parameters<typeof writeTraceFolder>[2],
): Promise<void> {
  for (const split of TRACE_SPLITS) {
    const path = splitFile(folder, split);
    if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) >= card.bytes[split]) continue;
    throw new UserError(
      `${path} is shorter than its ${cardFile} says: delete ${folder}, and build it afresh.`,
    );
  }
  writeJson(join(folder, cardFile), card);
  const files = {
    train: openSync(splitFile(folder, "train"), "a"),
    validation: openSync(splitFile(folder, "validation"), "a"),
  };
  let savedAt = Date.now();
  function save(): void {
    for (const split of TRACE_SPLITS) fdatasyncSync(files[split]);
    writeJson(join(folder, cardFile), card);
    savedAt = Date.now();
  }
  try {
    for (const split of TRACE_SPLITS) truncateSync(splitFile(folder, split), card.bytes[split]);
    card.complete = await fill(card, (line) => {
      const bytes = Buffer.from(`${line.text}\n`);
      writeFileSync(files[line.split], bytes);
      addToCard(card, line, bytes.length);
      if (Date.now() - savedAt >= msBetweenCheckpoints) save();
    });
    writeWhole(join(folder, "data-card.md"), renderCard(card));
    save();
  } finally {
    for (const split of TRACE_SPLITS) closeSync(files[split]);
  }
}
