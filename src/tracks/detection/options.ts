import { z } from "zod";
import type { RequestOf } from "../track-definition.js";

export const detectionOptions = {
  datasetHash: z
    .string()
    .meta({ description: "an index, by its hash or a unique prefix", valueName: "hash" }),
  dataset: z.string().meta({
    description: "a data set from the config, or flow files, indexed if need be (default: sample)",
    valueName: "name|path",
  }),
  // Each is `[NAME=]TYPE[:PATH]`.
  detectors: z.array(z.string()).meta({
    description: "encoder, trees, rules, predictions:FILE or a floor, alone or beside providers",
    valueName: "names",
  }),
  cascade: z.string().meta({
    description: "send the providers only the units that this detector flags",
    valueName: "detector",
  }),
  // Scores from elsewhere may be on any scale.
  threshold: z.number().meta({
    description: "the score at which predictions:FILE flags a flow (default: 0.5)",
    valueName: "score",
    isPublic: false,
  }),
};

export type DetectionRequest = RequestOf<typeof detectionOptions>;
export type DatasetChoice = Pick<DetectionRequest, "dataset" | "datasetHash">;
