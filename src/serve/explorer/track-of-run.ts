import type { StoredRun } from "../../engine/run/metadata.js";
import type { GradedRow } from "../../results/scoreboard.js";
import type { DefinedTrack } from "../../tracks/define-track.js";
import type { Display, Slice } from "../../tracks/display.js";
import { tracks } from "../../tracks.js";

export function trackOf({ metadata }: StoredRun): DefinedTrack {
  return tracks.get(metadata.track);
}

/** The track's slices of cases, then the two of contestants that every track has. */
export function slicesOf({ slices, personaMetric: metric }: Display): Slice<GradedRow>[] {
  return [
    ...slices,
    { name: "persona", label: "Persona", metric, of: (row) => row.persona },
    { name: "provider", label: "Provider", metric, of: (row) => row.provider },
  ];
}
