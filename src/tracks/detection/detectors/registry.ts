import { UserError } from "../../../support/errors.js";
import { Registry } from "../../../support/registry.js";
import type { Detector, DetectorContext, DetectorType } from "./detector.js";
import { floors } from "./floors.js";
import { rules } from "./rules.js";

function fixed(detector: Detector): DetectorType {
  return {
    name: detector.name,
    load(argument) {
      if (argument !== undefined) {
        throw new UserError(
          `The detector ${detector.name} takes nothing after its name: leave out ":${argument}".`,
        );
      }
      return detector;
    },
  };
}

function learned(name: "encoder" | "trees"): DetectorType {
  return {
    name,
    load: async (folder, context) =>
      (await import("./learned/learned-detector.js")).loadLearnedDetector(name, folder, context),
  };
}

export const detectorTypes = new Registry<DetectorType>("detector", [
  ...floors.map(fixed),
  learned("encoder"),
  learned("trees"),
]);

detectorTypes.add(fixed(rules));
detectorTypes.add({
  name: "predictions",
  load: async (file, context) =>
    (await import("./predictions/predictions.js")).loadPredictions(file, context),
});

/** Loads `NAME` or `NAME:ARGUMENT`. */
export async function loadDetector(reference: string, context: DetectorContext): Promise<Detector> {
  const [name = "", ...rest] = reference.split(":");
  return detectorTypes.get(name).load(rest.length > 0 ? rest.join(":") : undefined, context);
}
