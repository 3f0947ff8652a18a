import type { QueryProcess } from "../table/query-process.js";
import { channelsByService } from "./channels.js";
import type { EventSource } from "./log-sources.js";

/** Windows events of one channel, provider and code. The names of the first two are in small letters. */
export interface EventType {
  channel: string | null;
  provider: string | null;
  code: number;
  fieldNames: string[];
}

const surveySql = `CREATE OR REPLACE TABLE sigma_events AS
  SELECT channel, provider, event_code, list(name ORDER BY name) FROM (
    SELECT DISTINCT lower(channel) AS channel, lower(provider) AS provider, event_code, unnest(json_keys(fields)) AS name
    FROM events WHERE event_code IS NOT NULL
  ) GROUP BY ALL`;

const surveys = new WeakMap<QueryProcess, EventType[]>();

/** What a table holds, so that no query is run for events or fields that aren't there. */
export async function eventTypesIn(events: QueryProcess): Promise<EventType[]> {
  const known = surveys.get(events);
  if (known) return known;
  const { rows } = await events.query("FROM sigma_events", 2 ** 31, surveySql);
  const types = rows.map(([channel, provider, code, fieldNames]) => ({
    channel,
    provider,
    code,
    fieldNames,
  }));
  surveys.set(events, types as EventType[]);
  return types as EventType[];
}

/** In small letters. Undefined if any channel will do. */
export function channelsOf({ service }: EventSource): string[] | undefined {
  return service === undefined
    ? undefined
    : channelsByService.get(service)?.map((name) => name.toLowerCase());
}

export function typesOf(source: EventSource, types: EventType[]): EventType[] {
  const channels = channelsOf(source);
  return types
    .filter(({ channel }) => channels?.includes(channel ?? "") ?? true)
    .filter(
      ({ provider }) => source.provider === undefined || source.provider.toLowerCase() === provider,
    )
    .filter(({ code }) => source.codes?.includes(code) ?? true);
}
