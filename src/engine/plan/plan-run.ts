import { resolve } from "node:path";
import type { Config } from "../../config/schema.js";
import { unique } from "../../support/collections.js";
import { UserError } from "../../support/errors.js";
import type { JsonObject } from "../../support/json.js";
import { type Lazy, load } from "../../support/lazy.js";
import type { JobOptions } from "../../support/log.js";
import { silent } from "../../support/log.js";
import type { Contestant } from "../contestant.js";
import { type ProviderType, type Script, scriptedProvider } from "../provider-type.js";
import { trackVersionOf } from "../run/metadata.js";
import { newSeed, playOrder } from "../run/play-order.js";
import type { Plan, PlanContext } from "../track.js";
import { buildContestants } from "./build-contestants.js";
import {
  type DataRoot,
  type DataSet,
  type DataSource,
  dataOfRun,
  dataRootPath,
  type OpenCases,
  type RunContext,
} from "./data-source.js";
import {
  checkRequest,
  commonOptions,
  flagOf,
  type Mode,
  type Options,
  publicRequestOf,
  type RunRequest,
} from "./options.js";
import { buildRole, choosePersonas, type RoleDefinition, rolePartsOf } from "./roles.js";
import { findSuite, requireSuiteData, type Suite } from "./suite.js";

export interface Opened<Data, Cases> {
  data: Data;
  cases: Cases;
}

export type OwnContestant<View> = Script<View> | ProviderType<View>;

/** The parts of a track's declaration that decide who plays which cases. */
export interface PlayDefinition<Request, Data extends DataSet, Cases extends OpenCases<View>, View>
  extends RoleDefinition<View> {
  /** Raised when its tools, prompts or grader change what a score means. Left out, it is 1. */
  version?: number;
  /** Its own options, beside those of every track. */
  options?: Options;
  /** Those of its options that name data. `audit` takes them too, and a suite takes their place. */
  dataOptions?: readonly string[];
  /** Left out, a run plays all cases. */
  defaultMode?: Mode;
  /** Left out, the track stores no data. */
  dataRoot?: DataRoot;
  data: Lazy<DataSource<Request, Data, Cases>>;
  suites?: readonly Suite<Request>[];
  /**
   * Its scripted contestants: the oracle, baselines and floors. The first plays when a run names no provider.
   * `opened` may be called once play has begun.
   */
  contestants?(
    opened: () => Opened<Data, Cases>,
  ): OwnContestant<View>[] | Promise<OwnContestant<View>[]>;
  /** Checks its options against each other, and settles whatever a resumed run must find the same. */
  resolveRequest?(request: Request): Request | Promise<Request>;
  /** Adds to or wraps the contestants that `--providers` named, once the data is known. */
  extendContestants?(
    named: Contestant<View>[],
    data: Data,
    context: RunContext<Request>,
  ): Contestant<View>[] | Promise<Contestant<View>[]>;
}

/** Resolves a request on any track. */
export async function planRun<
  Request extends RunRequest,
  Data extends DataSet,
  Cases extends OpenCases<View>,
  View,
>(
  track: PlayDefinition<Request, Data, Cases, View>,
  config: Config,
  asked: Request,
  { resumed, dryRun = false, ...job }: PlanContext,
): Promise<Plan<Request, View>> {
  const request = await resolveRequest(track, asked);
  const suite =
    request.suite === undefined ? undefined : findSuite(track.suites ?? [], request.suite);
  const version = resumed ? trackVersionOf(resumed.metadata) : (track.version ?? 1);
  const personas = choosePersonas(config, track.name, request.personas);
  const roleParts = rolePartsOf(track, config, { ...request, version });

  // Contestants come first, so that a wrong name or a missing key is known before any data is read.
  let opened: Opened<Data, Cases> | undefined;
  const own = await track.contestants?.(() => {
    if (!opened)
      throw new Error(
        `A contestant of the ${track.name} track asked for its data before play began.`,
      );
    return opened;
  });
  const types = (own ?? []).map((one) => ("play" in one ? scriptedProvider(one) : one));
  const rolesFor = (multiplier: number) =>
    personas.map((persona) => buildRole(roleParts, persona, multiplier));
  const named = await buildContestants({
    config,
    track: track.name,
    providers: request.providers ?? defaultProviders(types),
    types,
    rolesFor,
    dryRun,
    log: job.log ?? silent,
  });

  const source = await load(track.data);
  if (suite && !resumed)
    Object.assign(request, await suiteOptions(track, suite, asked, config, job));
  const data = resumed
    ? await dataOfRun(source, resumed, dataRootPath(config, track.dataRoot))
    : await source.choose(config, request, job);
  if (suite) requireSuiteData(suite, data);
  const publicOptions = publicRequestOf(track.options ?? {}, request) as JsonObject;
  const context = { ...job, config, request, publicOptions, version, run: resumed };
  const choice = await source.chooseCases(data, context);
  const contestants = (await track.extendContestants?.(named, data, context)) ?? named;

  const orderSeed = resumed?.metadata.order_seed ?? newSeed();
  const cases = await source.openCases(
    data,
    { ...choice, ids: playOrder(choice.ids, orderSeed) },
    context,
  );
  opened = { data, cases };
  return {
    request: {
      ...request,
      ...source.optionsFor(track.dataRoot ? data.hash : data.path),
      providers: unique(named.map(({ provider }) => provider)),
      personas,
    },
    version,
    data: {
      hash: data.hash,
      path: data.path,
      manifest: data.manifest,
      caveats: [...data.caveats, ...(choice.caveats ?? [])],
    },
    dataFiles: source.files?.(data),
    mode: request.mode,
    ablation: request.ablation,
    seed: choice.seed ?? null,
    orderSeed,
    budgetUsd:
      request.costBudgetUsd ??
      config.sampling[request.mode === "smoke" ? "smoke" : "full"].cost_budget_usd,
    caseIds: choice.ids,
    caseSettings: choice.settings ?? {},
    openCase: async (id) => cases.openCase(id),
    contestants,
    usualRoles: rolesFor(1),
    prompts: roleParts.prompts,
    tools: [...roleParts.tools.all(), roleParts.answer],
    close: () => cases.close?.(),
  };
}

async function resolveRequest<Request extends RunRequest>(
  track: Pick<
    PlayDefinition<Request, never, never, never>,
    "options" | "defaultMode" | "resolveRequest"
  >,
  asked: Request,
): Promise<RunContext<Request>["request"]> {
  const checked = checkRequest({ ...commonOptions, ...track.options }, asked);
  const request = (await track.resolveRequest?.(checked)) ?? checked;
  const usualMode = request.suite === undefined ? (track.defaultMode ?? "all") : "all";
  return {
    ...request,
    mode: request.mode ?? usualMode,
    ablation: request.ablation ?? "main",
    promptsDir: request.promptsDir === undefined ? undefined : resolve(request.promptsDir),
  };
}

function defaultProviders<View>([first]: readonly ProviderType<View>[]): string[] {
  if (first) return [first.name];
  throw new UserError(
    "This track has no scripted contestant to play by default: name a model with --providers.",
  );
}

async function suiteOptions<Request extends RunRequest>(
  { dataOptions = [] }: { dataOptions?: readonly string[] },
  suite: Suite<Request>,
  request: Request,
  config: Config,
  job: JobOptions,
): Promise<Partial<Request>> {
  const given = dataOptions.find((key) => request[key as keyof Request] !== undefined);
  if (given)
    throw new UserError(
      `The suite ${suite.name} has its own data: give --suite or ${flagOf(given)}, not both.`,
    );
  return suite.prepare(config, job);
}
