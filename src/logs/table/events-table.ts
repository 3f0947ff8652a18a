import { join } from "node:path";
import { jsonLinesSource, withDatabase, writeParquet } from "../../support/database.js";
import { mapText } from "../../support/json.js";
import { JsonlWriter } from "../../support/jsonl.js";
import { withScratch } from "../../support/scratch.js";
import type { SourceEvent } from "../source-event.js";

/** The columns of the `events` table, with their SQL types. */
const eventColumns = {
  event_id: "BIGINT",
  /** In UTC. */
  time: "TIMESTAMP",
  source: "VARCHAR",
  host: "VARCHAR",
  user: "VARCHAR",
  channel: "VARCHAR",
  provider: "VARCHAR",
  event_code: "INTEGER",
  image: "VARCHAR",
  command_line: "VARCHAR",
  parent_image: "VARCHAR",
  src_ip: "VARCHAR",
  dst_ip: "VARCHAR",
  /** All of the event's fields, under its source's own names. */
  fields: "JSON",
} as const;

/** Writes events as a Parquet file of the `events` table, and gives their count. `event_id` counts them from 1. */
export function writeEventsTable(
  events: AsyncIterable<SourceEvent> | Iterable<SourceEvent>,
  path: string,
): Promise<number> {
  return withScratch(async (scratch) => {
    const lines = new JsonlWriter(join(scratch, "events.jsonl"));
    let count = 0;
    try {
      for await (const event of events) lines.write(rowOf(event, ++count));
    } finally {
      lines.close();
    }
    const source = jsonLinesSource(lines.path, eventColumns);
    await withDatabase((database) => writeParquet(database, `SELECT * FROM ${source}`, path));
    return count;
  });
}

function rowOf(event: SourceEvent, event_id: number): Record<keyof typeof eventColumns, unknown> {
  const { timestamp, source, host, user, channel, provider, event_code, src_ip, dst_ip, fields } =
    event;
  const row = {
    event_id,
    time: timestamp?.replace("Z", "") ?? null,
    source,
    host,
    user,
    channel,
    provider,
    event_code,
    // Sysmon's name comes first, and then that of the Security log's event 4688.
    image: fields.Image ?? fields.NewProcessName ?? null,
    command_line: fields.CommandLine ?? null,
    parent_image: fields.ParentImage ?? fields.ParentProcessName ?? null,
    src_ip,
    dst_ip,
    fields,
  };
  // A log can hold half of a surrogate pair, which no Parquet string may.
  return isWellFormed(row) ? row : mapText(row, (text) => text.toWellFormed());
}

function isWellFormed(value: unknown): boolean {
  if (typeof value === "string") return value.isWellFormed();
  if (typeof value !== "object" || value === null) return true;
  for (const key in value) {
    if (!key.isWellFormed() || !isWellFormed((value as Record<string, unknown>)[key])) return false;
  }
  return true;
}
