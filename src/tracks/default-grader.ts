import { type Config, defaultProviderConfig } from "../config/schema.js";
import type { Contestant } from "../engine/contestant.js";
import type { DataSet, OpenCases, RunContext } from "../engine/plan/data-source.js";
import type { Options } from "../engine/plan/options.js";
import type { Opened, PlayDefinition } from "../engine/plan/plan-run.js";
import { createProviderState } from "../engine/provider-state.js";
import type { Role } from "../engine/role.js";
import { plannedCases, type StoredRun, trackVersionOf } from "../engine/run/metadata.js";
import { playOrder } from "../engine/run/play-order.js";
import type { GradedRow } from "../results/scoreboard.js";
import type { Grader } from "../results/track.js";
import { UserError } from "../support/errors.js";
import { load } from "../support/lazy.js";
import type { RequestOf, TrackDefinition } from "./track-definition.js";

/** A grade is laid over the rest of its row, so one of these would replace a real cost or outcome. */
const engineKeys = [
  "rendering_id",
  "provider",
  "persona",
  "repeat",
  "outcome",
  "cost_usd",
  "wall_time_ms",
  "unit_first_pass_valid",
] satisfies (keyof GradedRow)[];

/** Opens a track's grader for a run, and supplies the parts that it leaves out. */
export async function completeGrader<
  Shape extends Options,
  Data extends DataSet,
  Cases extends OpenCases<View>,
  View,
  Row extends GradedRow,
>(
  definition: TrackDefinition<Shape, Data, Cases, View, Row>,
  config: Config,
  run: StoredRun,
  data: Data,
  graderVersion: number,
): Promise<Grader<Row, View>> {
  const { mode, ablation, order_seed, case_settings } = run.metadata;
  const request = { ...run.metadata.request, mode, ablation } as RunContext<
    RequestOf<Shape>
  >["request"];
  const context = { config, request, run, version: trackVersionOf(run.metadata) };
  const source = await load(definition.data);
  let cases: Cases | undefined;
  async function openCases(): Promise<Cases> {
    // A person's attempt in the explorer belongs to no folder, and has one case.
    const ids = run.dir === "" ? [request.unitId ?? ""] : playOrder(plannedCases(run), order_seed);
    cases ??= await source.openCases(data, { ids, settings: case_settings }, context);
    return cases;
  }

  const own = await definition.grader({ ...context, data, openCases, graderVersion });
  return {
    ...own,
    grade: async (record, contestant) =>
      checkedGrade(definition.name, await own.grade(record, contestant)),
    floors:
      own.floors ?? (await declaredFloors(definition, config, { data, cases: await openCases() })),
    openCase: own.openCase ?? (async (id) => (await openCases()).openCase(id)),
    close() {
      own.close?.();
      cases?.close?.();
    },
  };
}

function checkedGrade<Grade extends object>(track: string, grade: Grade): Grade {
  const taken = engineKeys.find((key) => key in grade);
  if (taken === undefined) return grade;
  throw new UserError(
    `The grader of the ${track} track gives the key ${taken}, which is socbench's own: rename it, then rescore the run.`,
  );
}

/** Their role is fixed, so that no config or prompt moves a floor. */
async function declaredFloors<Data extends DataSet, Cases extends OpenCases<View>, View>(
  definition: Pick<
    PlayDefinition<never, Data, Cases, View>,
    "contestants" | "tools" | "answer" | "version"
  >,
  config: Config,
  opened: Opened<Data, Cases>,
): Promise<Contestant<View>[]> {
  const { tools = [], answer, version = 1 } = definition;
  const role: Role<View> = {
    persona: "single_shot",
    system: "",
    tools: typeof tools === "function" ? tools(config, version) : tools,
    answer: typeof answer === "function" ? answer(version) : answer,
    budget: { turns: 100, calls: 100, seconds: 3600, usd: 0 },
  };
  const scripts = ((await definition.contestants?.(() => opened)) ?? []).filter(
    (one) => "play" in one,
  );
  return scripts
    .filter(({ kind }) => kind === "floor")
    .map((floor) => ({
      provider: floor.name,
      kind: floor.kind,
      model: null,
      settings: { type: floor.name, version: floor.version ?? 1 },
      role,
      worstCaseUsd: 0,
      providerState: createProviderState(1),
      play: (attempt) => floor.play(attempt, defaultProviderConfig()),
    }));
}
