import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { z } from "zod";
import { definedPersonas, type PersonaDefinition } from "./config/prompts.js";
import { personaSchema } from "./config/schema.js";
import type { DataSet, OpenCases } from "./engine/plan/data-source.js";
import type { Options } from "./engine/plan/options.js";
import { addedProviderTypes, type Script, scriptedProvider } from "./engine/provider-type.js";
import { tableOf } from "./engine/table.js";
import { type Tool, ToolError } from "./engine/tool.js";
import { type WireFormat, wireFormats } from "./providers/wire-formats.js";
import type { GradedRow } from "./results/scoreboard.js";
import { messageOf, UserError } from "./support/errors.js";
import { validate } from "./support/validate.js";
import { casesFromFile } from "./tracks/case-file.js";
import { checkedRateMetric } from "./tracks/checked-rate.js";
import type { DefinedTrack } from "./tracks/define-track.js";
import { defineTrack } from "./tracks/define-track.js";
import type { DetectionView } from "./tracks/detection/corpus/view.js";
import type { DetectorType } from "./tracks/detection/detectors/detector.js";
import { detectorTypes } from "./tracks/detection/detectors/registry.js";
import type { FlowFormat } from "./tracks/detection/formats/format.js";
import { formats } from "./tracks/detection/formats/registry.js";
import { type UnitTypeDefinition, unitTypeDefinitions } from "./tracks/detection/unit-types.js";
import type { Scenario } from "./tracks/investigation/scenarios/kit/scenario.js";
import { scenarios } from "./tracks/investigation/scenarios/registry.js";
import type { InvestigationView } from "./tracks/investigation/tools/view.js";
import * as act from "./tracks/investigation/world/activities/index.js";
import type { TrackDefinition } from "./tracks/track-definition.js";
import { addTrack, tracks } from "./tracks.js";

interface Views {
  detection: DetectionView;
  investigation: InvestigationView;
}

type TrackName = keyof Views | (string & {});
type ViewOf<Track> = Track extends keyof Views ? Views[Track] : unknown;

/** What a plugin is handed. It needs to import nothing, so it works wherever socbench is installed. */
const pluginHost = {
  z,
  tableOf,
  ToolError,
  /** The activities from which a scenario is written. */
  act,
  UserError,
  rateMetric: checkedRateMetric,
  casesFromFile,
  /** A new kind of work, from the declaration that `defineTrack` takes. */
  addTrack<
    Shape extends Options,
    Data extends DataSet,
    Cases extends OpenCases<View>,
    View,
    Row extends GradedRow,
  >(track: TrackDefinition<Shape, Data, Cases, View, Row> | DefinedTrack): void {
    addTrack("plan" in track ? track : defineTrack(track));
  },
  addTool<Track extends TrackName, Args>(track: Track, tool: Tool<ViewOf<Track>, Args>): void {
    tracks.get(track).addTool(tool);
  },
  addUnitType: (type: UnitTypeDefinition): void => unitTypeDefinitions.add(type),
  addFormat: (format: FlowFormat): void => formats.add(format),
  /** A model API. It gets the loop, the ledger and the retries of the built-in ones. */
  addProvider: (format: WireFormat): void => wireFormats.add(format),
  /** A contestant that plays an `Attempt` by its own code, and costs nothing. */
  addScriptedProvider<Track extends TrackName>(
    track: Track,
    script: Omit<Script<ViewOf<Track>>, "kind">,
  ): void {
    addedProviderTypes.add({
      ...scriptedProvider<unknown>({ ...script, kind: "scripted" }),
      track,
    });
  },
  addDetector: (type: DetectorType): void => detectorTypes.add(type),
  addScenario: (scenario: Scenario): void => scenarios.add(scenario),
  addPersona(persona: PersonaDefinition): void {
    const { name, prompt: _prompt, playbook: _playbook, ...settings } = persona;
    validate(personaSchema, settings, `The persona ${name}`);
    definedPersonas.add(persona);
  },
};

export type PluginHost = typeof pluginHost;
/** The default export of a plugin's module. */
export type Plugin = (socbench: PluginHost) => void | Promise<void>;

const loaded = new Map<string, Promise<void>>();

/** Runs each plugin once in a process. A path is taken from `folder`. */
export async function runPlugins(references: readonly string[], folder: string): Promise<void> {
  for (const reference of references) {
    const path = locate(reference, folder);
    if (!loaded.has(path)) loaded.set(path, runPlugin(path));
    await loaded.get(path);
  }
}

function locate(reference: string, folder: string): string {
  const beside = resolve(folder, reference);
  if (existsSync(beside)) return beside;
  try {
    return createRequire(join(folder, "config.yaml")).resolve(reference);
  } catch {
    throw new UserError(
      `The plugin "${reference}" is neither a file in ${folder} nor a package installed there: mend "plugins:".`,
    );
  }
}

async function runPlugin(path: string): Promise<void> {
  try {
    const { default: plugin } = (await import(pathToFileURL(path).href)) as { default?: Plugin };
    if (typeof plugin !== "function") throw new Error("its default export must be a function");
    await plugin(pluginHost);
  } catch (error) {
    throw new UserError(`The plugin ${path} failed: ${messageOf(error).replace(/\.$/, "")}.`);
  }
}
