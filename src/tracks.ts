import type { Track } from "./engine/track.js";
import { Registry } from "./support/registry.js";
import { detectionTrack } from "./tracks/detection/track.js";
import { investigationTrack } from "./tracks/investigation/track.js";

export const tracks = new Registry<Track>("track", [detectionTrack, investigationTrack]);
