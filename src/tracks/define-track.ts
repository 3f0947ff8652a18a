import { z } from "zod";
import type { PersonaDefinition } from "../config/prompts.js";
import type { Config } from "../config/schema.js";
import {
  type DataRoot,
  type DataSet,
  dataOfRun,
  dataRootPath,
  type OpenCases,
} from "../engine/plan/data-source.js";
import { commonOptions, type Mode, type Options, type RunRequest } from "../engine/plan/options.js";
import { planRun } from "../engine/plan/plan-run.js";
import { ablationsOf } from "../engine/plan/roles.js";
import type { Suite } from "../engine/plan/suite.js";
import type { StoredRun } from "../engine/run/metadata.js";
import type { Tool } from "../engine/tool.js";
import type { GradedRow } from "../results/scoreboard.js";
import type { Track } from "../results/track.js";
import { UserError } from "../support/errors.js";
import { load } from "../support/lazy.js";
import type { JobOptions } from "../support/log.js";
import { validate } from "../support/validate.js";
import { completeDisplay } from "./default-display.js";
import { completeGrader } from "./default-grader.js";
import { completeScoreboard } from "./default-scoreboard.js";
import type { Display } from "./display.js";
import type { Printout, RequestOf, TrackDefinition } from "./track-definition.js";

/** A declaration with every default filled in. */
export interface DefinedTrack<
  Request extends RunRequest = RunRequest,
  Row extends GradedRow = GradedRow,
  View = unknown,
> extends Track<Request, Row, View>,
    Pick<TrackDefinition, "help" | "relabel" | "workerJobs"> {
  readonly description: string;
  /** Its own, without those of every track. */
  readonly options: Options;
  readonly dataOptions: readonly string[];
  readonly defaultMode: Mode;
  readonly dataRoot: DataRoot | undefined;
  readonly suites: readonly Suite<RunRequest>[];
  readonly personas: readonly PersonaDefinition[];
  readonly commands: NonNullable<TrackDefinition["commands"]>;
  readonly display: Display<Row>;
  addTool(tool: Tool<View>): void;
  /** The options that name the data that a run was played on. */
  dataOptionsOf(config: Config, run: StoredRun): Promise<Partial<Request>>;
  audit(config: Config, request: Request, job: JobOptions): Promise<Printout>;
  demo?(config: Config, job: JobOptions): Request | Promise<Request>;
}

const word = z.string().regex(/^[a-z][a-z0-9_-]*$/, "use small letters, digits, '_' and '-'");
const given = z.custom((value) => value !== undefined, "is missing");
/** A plugin in plain JavaScript has no type checker to catch these. */
const essentials = z.object({
  name: word,
  command: word.optional(),
  data: given,
  answer: z.object({ name: z.string(), description: z.string(), input: given }),
  grader: given,
  contestants: z
    .custom((value) => typeof value === "function", "give a function that returns the list")
    .optional(),
  scoreboard: z.object({ metrics: z.array(z.unknown()).min(1), succeeded: given }),
});

/** What a declared persona gets unless it says otherwise. */
const usualPersona = { max_turns: 8, max_tool_calls: 12, wall_clock_seconds: 720, prompt: "" };

/** Makes a track of a declaration. It gets every command and page that the built-in tracks have. */
export function defineTrack<
  Shape extends Options,
  Data extends DataSet,
  Cases extends OpenCases<View>,
  View,
  Row extends GradedRow,
>(
  declared: TrackDefinition<Shape, Data, Cases, View, Row>,
): DefinedTrack<RequestOf<Shape>, Row, View> {
  const answer =
    typeof declared?.answer === "function"
      ? declared.answer(declared.version ?? 1)
      : declared?.answer;
  validate(essentials, { ...declared, answer }, "The track");
  const { name, command = name, version = 1, options = {}, dataRoot } = declared;
  const taken = Object.keys(options).find((key) => key in commonOptions);
  if (taken)
    throw new UserError(
      `The ${name} track can't have an option "${taken}": every track has that one.`,
    );
  const listedTools = typeof declared.tools === "function" ? [] : [...(declared.tools ?? [])];
  const definition = {
    ...declared,
    tools: typeof declared.tools === "function" ? declared.tools : listedTools,
  };
  const scoreboard = completeScoreboard({ ...declared.scoreboard, version });
  const dataOf = async (config: Config, run: StoredRun): Promise<Data> =>
    dataOfRun(await load(definition.data), run, dataRootPath(config, dataRoot));

  const track: DefinedTrack<RequestOf<Shape>, Row, View> = {
    name,
    command,
    version,
    description: declared.description ?? `benchmark contestants on the ${name} track`,
    help: declared.help,
    options,
    dataOptions: declared.dataOptions ?? Object.keys(options),
    defaultMode: declared.defaultMode ?? "all",
    dataRoot,
    suites: declared.suites ?? [],
    ablations: ablationsOf(declared).names(),
    personas: (declared.personas ?? []).map((persona) => ({
      ...usualPersona,
      tools: listedTools.map((tool) => tool.name),
      ...persona,
      track: name,
    })),
    commands: declared.commands ?? [],
    scoreboard,
    display: completeDisplay(declared.display ?? {}, scoreboard, (config, run) =>
      track.grader(config, run),
    ),
    demo: declared.demo,
    relabel: declared.relabel,
    workerJobs: declared.workerJobs,
    addTool: declared.addTool ?? ((tool) => void listedTools.push(tool)),
    plan: (config, request, context) => planRun(definition, config, request, context),
    grader: async (config, run, graderVersion = version) =>
      completeGrader(definition, config, run, await dataOf(config, run), graderVersion),
    sharing: async () => (await import("./default-sharing.js")).completeSharing(definition, track),
    dataOptionsOf: async (config, run) =>
      (await load(definition.data)).optionsFor((await dataOf(config, run)).path),
    audit:
      declared.audit ??
      (async (...asked) =>
        (await import("./default-audit.js")).auditByReferences(definition, track, ...asked)),
  };
  return track;
}
