import type { AttemptEnded, JournalEvent } from "../../engine/journal/events.js";
import type { RunMetadata } from "../../engine/run/metadata.js";
import { mapText } from "../../support/json.js";
import { validate } from "../../support/validate.js";
import type { RunSummary } from "../summary.js";
import { metadataSchema } from "./schemas.js";

const withheld = "Left out of the bundle.";

/** Servers and programs name endpoints, accounts and paths when they fail, so their words stay behind. */
export function publicEvent(event: JournalEvent): JournalEvent {
  if (event.type === "call_failed") return { ...event, message: withheld };
  if (event.type === "sitting_ended")
    return { ...event, stopped_providers: withoutReasons(event.stopped_providers) };
  if (event.type === "turn" && event.model_call) {
    // A vendor's raw reply holds ids of the account, and sealed reasoning that no mask could reach.
    const { model } = event.model_call;
    return {
      ...event,
      model_call: { ...event.model_call, native: null, model: model && withoutPlaces(model) },
    };
  }
  return event.type === "attempt_ended" ? publicEnding(event) : event;
}

function publicEnding(ended: AttemptEnded): AttemptEnded {
  const { outcome, reason, reported } = ended;
  return {
    ...ended,
    // The first sentence of a reason is socbench's own.
    reason: reason && (outcome === "error" ? withheld : reason.replace(/\.\s.*/s, ".")),
    ...(reported?.model && { reported: { ...reported, model: withoutPlaces(reported.model) } }),
  };
}

export function publicSummary(summary: RunSummary): RunSummary {
  const { caveats, stopped_providers } = summary;
  return {
    ...summary,
    caveats: caveats.map(withoutPlaces),
    warnings: [],
    reliability: summary.reliability && mapText(summary.reliability, withoutPlaces),
    stopped_providers: withoutReasons(stopped_providers),
  };
}

/** Only the keys that a bundle's schema names get through, so one that is added to runs later can't leak. */
export function publicMetadata(metadata: RunMetadata, request: object): RunMetadata {
  return validate(
    metadataSchema,
    mapText({ ...metadata, request }, withoutPlaces),
    `Run ${metadata.run_id}`,
  );
}

function withoutReasons(stopped: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.keys(stopped).map((provider) => [provider, withheld]));
}

/** Drops each URL, and cuts each path to its last part: a local server often calls a model by its file's path. */
export function withoutPlaces(text: string): string {
  const wholePath = /^(?:[A-Za-z]:|~|\.{1,2})?[\\/].*[\\/]/s;
  return text
    .replace(/\b[a-z][a-z0-9+.-]{0,30}:\/\/\S+/gi, "[endpoint]")
    .replace(wholePath, "")
    .replace(/(?<![^\s"'(=])(?:[A-Za-z]:|~|\.{1,2})?[\\/](?:[^\s\\/]*[\\/])*(?=[^\s\\/])/g, "");
}
