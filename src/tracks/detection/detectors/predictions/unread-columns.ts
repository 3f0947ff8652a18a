import { UserError } from "../../../../support/errors.js";
import type { Logger } from "../../../../support/log.js";
import { shorten } from "../../../../support/text.js";
import { looksLikeAddress } from "../../formats/layout/head.js";
import { listed } from "../../formats/layout/refusals.js";
import { unsetWords } from "../../formats/sql/cells.js";
import type { TableFile } from "../../formats/table-file.js";

/** What a file of alerts has no column for, so that an unread column may have been meant for it. */
export interface Lacking {
  score: boolean;
  address: boolean;
  /** It gives neither a moment nor both ends of a window. */
  time: boolean;
  window: boolean;
}

interface UnreadColumn {
  name: string;
  key: string;
  /** The first cells that hold something. */
  cells: string[];
}

const sampledRows = 2000;

const scoreName =
  /score|prob|confidence|likelihood|risk|anomaly|logit|^(p|conf|pred|prediction|predicted|y(hat|pred))$/;
const verdictName =
  /label|verdict|class|malicious|attack|alert|flag|detect|threat|result|decision|suspicious/;
const windowName =
  /^(first|last|begin|until|since|stop|finish)|(start|end|begin|stop)(time|ts|at)?$/;

const isFraction = (cell: string): boolean =>
  /^(0?[.,]\d+|\d(\.\d+)?e-\d+|\d+([.,]\d+)?\s*%)$/i.test(cell);
const isUnitValue = (cell: string): boolean => isFraction(cell) || /^[01]([.,]0+)?$/.test(cell);
const isNegative = (cell: string): boolean =>
  /^(0([.,]0+)?|false|no|benign|normal|clean|negative)$/i.test(cell);
const isTime = (cell: string): boolean =>
  /^1\d{9}(\d{3})*([.,]\d+)?$|\d[-/. ].*\d:\d\d|^\d{4}-\d\d-\d\d$/.test(cell);

function mayBeScore({ key, cells }: UnreadColumn): boolean {
  if (scoreName.test(key)) return true;
  // A column of verdicts means that not every row is an alert.
  if (verdictName.test(key) && cells.some(isNegative)) return true;
  return cells.every(isUnitValue) && cells.some(isFraction);
}

/** What an unread column may be, and the way out. */
function doubtAbout(column: UnreadColumn, lacking: Lacking): string | undefined {
  const { key, cells } = column;
  if (cells.length === 0) return undefined;
  if (lacking.score && mayBeScore(column)) return 'the score: name it "score", with numbers in it';
  if (lacking.address && cells.some(looksLikeAddress))
    return 'an address: name it "src_ip" or "dst_ip"';
  const isWanted = lacking.time || (lacking.window && windowName.test(key));
  return isWanted && cells.some(isTime) ? 'a time: name it "time", "from" or "to"' : undefined;
}

async function sampleColumns(file: TableFile, keys: string[]): Promise<UnreadColumn[]> {
  const columns = keys.map((key) => ({
    key,
    name: file.names[file.columns.indexOf(key)] ?? key,
    cells: [] as string[],
  }));
  let count = 0;
  for await (const rows of file.rows(keys)) {
    for (const { cells } of rows) {
      for (const [index, cell] of cells.entries())
        if (!unsetWords.includes(cell)) columns[index]?.cells.push(cell);
    }
    count += rows.length;
    if (count >= sampledRows) break;
  }
  return columns;
}

function unreadKeys(file: TableFile, read: readonly string[]): string[] {
  return file.columns.filter((key) => key !== "" && !read.includes(key));
}

/**
 * Throws if a column that isn't read may be the score, an address or a time, since ignoring it
 * would flag too much.
 */
export async function refuseDoubtfulColumns(
  file: TableFile,
  read: readonly string[],
  lacking: Lacking,
): Promise<void> {
  const keys = unreadKeys(file, read);
  for (const column of keys.length > 0 ? await sampleColumns(file, keys) : []) {
    const doubt = doubtAbout(column, lacking);
    if (doubt === undefined) continue;
    const name = shorten(column.name, 40);
    throw new UserError(
      `${file.path} has the column "${name}", which isn't read but may be ${doubt}, or remove it.`,
    );
  }
}

export function warnOfUnreadColumns(file: TableFile, read: readonly string[], log: Logger): void {
  const names = unreadKeys(file, read).map((key) => file.names[file.columns.indexOf(key)] ?? key);
  if (names.length > 0) log.warn(`${file.path}: these columns were not read: ${listed(names)}.`);
}
