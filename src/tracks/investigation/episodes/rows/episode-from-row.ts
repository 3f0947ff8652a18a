import { logEventSchema } from "../../../../logs/event.js";
import { inTimeOrder } from "../../../../logs/time.js";
import { isObject, type Json, type JsonObject } from "../../../../support/json.js";
import { validate } from "../../../../support/validate.js";
import { type Episode, episodeSchema } from "../../episode.js";
import { INVESTIGATION_TOOLS } from "../../vocabulary.js";
import {
  asList,
  asText,
  eachOf,
  faultAt,
  type Loose,
  nested,
  type RowContext,
  timeIn,
  withoutNulls,
} from "./loose.js";
import { looseEnrichment, looseInventory } from "./loose-inventory.js";

/** The part of an imported row that a contestant may see. */
export function episodeFromRow(row: JsonObject, context: RowContext): Episode {
  const part = (key: string): Loose => nested(row[key], key, context);
  const loose = {
    episode_id: asText(row.episode_id),
    available_tools: toolsOf(asList(part("available_tools")), context),
    initial_alert: alertOf(part("initial_alert"), context),
    log_corpus: eachOf(part("log_corpus"), (event, i) =>
      eventOf(event, `log_corpus.${i}`, context),
    ),
    asset_inventory: looseInventory(part("asset_inventory"), context),
    ioc_enrichment: looseEnrichment(part("ioc_enrichment")),
  };
  const episode = validate(episodeSchema, loose, context.where);
  if (episode.log_corpus.length === 0) throw faultAt(context, "log_corpus", "it holds no events");
  const ids = new Set<string>();
  episode.log_corpus.forEach(({ log_id }, i) => {
    if (ids.has(log_id))
      throw faultAt(context, `log_corpus.${i}.log_id`, `an earlier event is "${log_id}" too`);
    ids.add(log_id);
  });
  return { ...episode, log_corpus: inTimeOrder(episode.log_corpus) };
}

function toolsOf(tools: Loose, context: RowContext): unknown {
  if (tools === undefined) return INVESTIGATION_TOOLS;
  if (
    !Array.isArray(tools) ||
    tools.every((tool) => INVESTIGATION_TOOLS.some((known) => known === tool))
  )
    return tools;
  context.warn(
    "available_tools names tools that socbench lacks, so its own seven are offered instead.",
  );
  return INVESTIGATION_TOOLS;
}

function alertOf(alert: Loose, context: RowContext): unknown {
  if (!isObject(alert)) return alert;
  const timestamp = timeIn(alert.timestamp, "initial_alert.timestamp", context);
  return { ...withoutNulls(alert), severity: asText(alert.severity), timestamp };
}

function eventOf(event: Json, key: string, context: RowContext): unknown {
  if (!isObject(event)) return event;
  for (const other in event) {
    if (Object.hasOwn(logEventSchema.shape, other)) continue;
    context.warn(
      `The events' key "${other}" is left out, as it could mark the answer: move it into "fields" to keep it.`,
    );
  }
  return {
    ...event,
    log_id: asText(event.log_id),
    timestamp: timeIn(event.timestamp, `${key}.timestamp`, context),
    fields: nested(event.fields, `${key}.fields`, context),
  };
}
