import type { Config } from "../../../config/schema.js";
import { UserError } from "../../../support/errors.js";
import { type Habits, habitsOf } from "../detectors/features/habits.js";
import { loadFlowModel } from "../detectors/learned/flow-model.js";
import { learnedNames } from "../detectors/learned/model-file.js";
import { loadDetector } from "../detectors/registry.js";
import { totalsAsDownloads } from "../sensor-limits.js";
import type { HostUnits } from "./batch.js";
import { viewOfFlows } from "./view-of-flows.js";

export interface BatchScorer {
  threshold: number;
  /** The scores of each unit, in order. */
  score(batch: readonly HostUnits[]): Promise<ArrayLike<number>[]>;
}

/**
 * `reference` is `NAME` or `NAME:FOLDER`.
 * A learned model scores a batch at once, which is far quicker on small units.
 */
export async function loadBatchScorer(reference: string, config: Config): Promise<BatchScorer> {
  const [type, ...rest] = reference.split(":");
  if (type === "predictions") {
    throw new UserError(
      'A file of predictions scores an index, not new traffic: give it to "socbench run --detectors".',
    );
  }
  const name = learnedNames.find((learned) => learned === type);
  if (name === undefined) {
    const detector = await loadDetector(reference, { config, index: { path: "", captureIds: [] } });
    return {
      threshold: detector.threshold,
      score(batch) {
        const views = batch.flatMap(({ fansOut, sensorLimits, units }) =>
          units.map((flows) => ({ ...viewOfFlows(flows, fansOut), sensorLimits })),
        );
        return Promise.all(views.map((view) => detector.score(view)));
      },
    };
  }
  const model = await loadFlowModel(name, rest.length > 0 ? rest.join(":") : undefined);
  let habits: Habits | undefined;
  return {
    threshold: model.threshold,
    score: async (batch) =>
      model.score(
        batch.flatMap(({ history, units, sensorLimits }) => {
          // Most sources have one small unit, which is all their history.
          const isAlone = history && units.length === 1 && history[0] === units[0]?.[0];
          if (history)
            habits = isAlone ? undefined : habitsOf(totalsAsDownloads(history, sensorLimits));
          return units.map((flows) => ({ flows: totalsAsDownloads(flows, sensorLimits), habits }));
        }),
      ),
  };
}
