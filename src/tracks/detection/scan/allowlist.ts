import ipaddr from "ipaddr.js";
import { groupBy } from "../../../support/collections.js";
import { type Database, withDatabase } from "../../../support/database.js";
import { UserError } from "../../../support/errors.js";
import { type Input, openInput, wrongKind } from "../../../support/input/input.js";
import { lines } from "../../../support/input/lines.js";
import { shorten } from "../../../support/text.js";
import type { FlowFields } from "../flow.js";
import { setTimeZone } from "../formats/dates.js";
import type { ReadOptions } from "../formats/options.js";
import { spellAddress } from "../formats/rows/addresses.js";
import { type LabelRule, readRules } from "../indexing/labels/read-rules.js";

type Entry = Omit<LabelRule, "label" | "family">;
type Dates = Pick<ReadOptions, "timezone" | "dateOrder">;

/** What an allowlist did, by the lines of its file. */
export interface AllowlistReport {
  file: string;
  /** Flows that the detector flagged, and that are in no alert for that reason. */
  allowed_flow_count: number;
  entries: { line: number; allowed_flow_count: number }[];
}

const isSubnet = (text: string): boolean =>
  /^[^/]*[.:].*[.:].*\/\d+$/.test(text) && ipaddr.isValidCIDR(text);
const addressOf = (text: string): string | undefined => {
  if (isSubnet(text)) return text;
  return /^(\d+\.){3}\d+$|:/.test(text) && ipaddr.isValid(text)
    ? (spellAddress(text) ?? undefined)
    : undefined;
};

/** An address or subnet a line, which allows flows from it and to it. Null if it has a header. */
async function plainEntries(input: Input): Promise<Entry[] | null> {
  const entries: Entry[] = [];
  for await (const { number: line, text } of lines(input)) {
    const written = text.replace(/#.*/, "").replace(/^[\s"]+|[\s",;]+$/g, "");
    if (written === "") continue;
    const address = addressOf(written);
    if (address === undefined && entries.length === 0 && !/^\d/.test(written)) return null;
    if (address === undefined) {
      const fault = `"${shorten(written, 40)}" is not an address or a subnet`;
      const wayOut =
        'Give one a line, or begin the file with a header such as "src_ip,dst_ip,dst_port"';
      throw new UserError(`${input.name}, line ${line}: ${fault}. ${wayOut}.`);
    }
    const any = { line, src_ip: null, dst_ip: null, dst_port: null, from: null, to: null };
    entries.push({ ...any, src_ip: address }, { ...any, dst_ip: address });
  }
  return entries;
}

async function tableEntries(
  database: Database,
  path: string,
  { timezone, dateOrder }: Dates,
): Promise<Entry[]> {
  await setTimeZone(database, timezone);
  const rules = await readRules(database, path, dateOrder, "benign");
  for (const { line, label, src_ip, dst_ip, dst_port } of rules) {
    if (label !== "benign") {
      throw new UserError(
        `${path}, line ${line}: an allowlist can't hold a rule labelled ${label}. Remove it.`,
      );
    }
    if (src_ip === null && dst_ip === null && dst_port === null) {
      throw new UserError(
        `${path}, line ${line} would allow all traffic. Give it an address or a port.`,
      );
    }
  }
  return rules;
}

function addressTest(pattern: string | null): (address: string) => boolean {
  if (pattern === null) return () => true;
  if (!isSubnet(pattern)) return (address) => address === pattern;
  const range = ipaddr.parseCIDR(pattern);
  return (address) => {
    const parsed =
      /[.:]/.test(address) && ipaddr.isValid(address) ? ipaddr.parse(address) : undefined;
    return parsed?.kind() === range[0].kind() && parsed.match(range);
  };
}

function flowTest({ src_ip, dst_ip, dst_port, from, to }: Entry): (flow: FlowFields) => boolean {
  const fitsSource = addressTest(src_ip);
  const fitsDestination = addressTest(dst_ip);
  return (flow) => {
    const start = Math.round(flow.ts_start * 1e6);
    const fitsTime = start >= (from ?? start) && start <= (to ?? start);
    const fitsPort = dst_port === null || dst_port === flow.dst_port;
    return fitsTime && fitsPort && fitsSource(flow.src_ip) && fitsDestination(flow.dst_ip);
  };
}

/** Traffic that is known to be harmless. It counts what each line allows. */
export class Allowlist {
  private readonly file: string;
  private readonly counts: Map<number, number>;
  /** By the one address that an entry names, or null, so that a long list stays quick. */
  private readonly tests: Map<string | null, { line: number; fits(flow: FlowFields): boolean }[]>;

  constructor(file: string, entries: readonly Entry[]) {
    this.file = file;
    this.counts = new Map(entries.map(({ line }) => [line, 0]));
    const tests = entries.map((entry) => ({
      line: entry.line,
      fits: flowTest(entry),
      address: [entry.src_ip, entry.dst_ip].find((one) => one !== null && !isSubnet(one)) ?? null,
    }));
    this.tests = groupBy(tests, ({ address }) => address);
  }

  allows(flow: FlowFields): boolean {
    for (const key of [flow.src_ip, flow.dst_ip, null]) {
      const entry = this.tests.get(key)?.find(({ fits }) => fits(flow));
      if (!entry) continue;
      this.counts.set(entry.line, (this.counts.get(entry.line) ?? 0) + 1);
      return true;
    }
    return false;
  }

  report(): AllowlistReport {
    const entries = [...this.counts].map(([line, allowed_flow_count]) => ({
      line,
      allowed_flow_count,
    }));
    const total = entries.reduce((count, entry) => count + entry.allowed_flow_count, 0);
    return { file: this.file, allowed_flow_count: total, entries };
  }
}

/** Reads a plain list of addresses, or a table with the columns of label rules. */
export async function readAllowlist(path: string, dates: Dates): Promise<Allowlist> {
  const input = await openInput(path);
  if (input.kind === "empty") return new Allowlist(path, []);
  if (input.kind !== "text") throw wrongKind(input, "allowlist");
  const plain = await plainEntries(input);
  return new Allowlist(
    path,
    plain ?? (await withDatabase((database) => tableEntries(database, path, dates))),
  );
}
