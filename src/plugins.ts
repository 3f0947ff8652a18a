import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { z } from "zod";
import { definedPersonas, type PersonaDefinition } from "./config/prompts.js";
import { type Config, personaSchema } from "./config/schema.js";
import { addedProviderTypes, type Script, scriptedProvider } from "./engine/provider-type.js";
import { tableOf } from "./engine/table.js";
import { type Tool, ToolError } from "./engine/tool.js";
import { type WireFormat, wireFormats } from "./providers/wire-formats.js";
import { messageOf, UserError } from "./support/errors.js";
import { validate } from "./support/validate.js";
import type { DetectionView } from "./tracks/detection/corpus/view.js";
import type { DetectorType } from "./tracks/detection/detectors/detector.js";
import { detectorTypes } from "./tracks/detection/detectors/registry.js";
import type { FlowFormat } from "./tracks/detection/formats/format.js";
import { formats } from "./tracks/detection/formats/registry.js";
import { detectionTools } from "./tracks/detection/tools/registry.js";
import { type UnitTypeDefinition, unitTypeDefinitions } from "./tracks/detection/unit-types.js";
import type { Scenario } from "./tracks/investigation/scenarios/kit/scenario.js";
import { scenarios } from "./tracks/investigation/scenarios/registry.js";
import { investigationTools } from "./tracks/investigation/tools/registry.js";
import type { InvestigationView } from "./tracks/investigation/tools/view.js";
import * as act from "./tracks/investigation/world/activities/index.js";

interface Views {
  detection: DetectionView;
  investigation: InvestigationView;
}

/** What a plugin is handed. It needs to import nothing, so it works wherever socbench is installed. */
const pluginHost = {
  z,
  tableOf,
  ToolError,
  /** The activities from which a scenario is written. */
  act,
  addTool<Track extends keyof Views, Args>(track: Track, tool: Tool<Views[Track], Args>): void {
    if (track === "detection") detectionTools.add({ name: tool.name, create: () => tool as Tool<DetectionView> });
    else if (track === "investigation") investigationTools.add(tool as Tool<InvestigationView>);
    else throw new UserError('addTool takes "detection" or "investigation" first.');
  },
  addUnitType: (type: UnitTypeDefinition): void => unitTypeDefinitions.add(type),
  addFormat: (format: FlowFormat): void => formats.add(format),
  /** A model API. It gets the loop, the ledger and the retries of the built-in ones. */
  addProvider: (format: WireFormat): void => wireFormats.add(format),
  /** A contestant that plays an `Attempt` by its own code, and costs nothing. */
  addScriptedProvider<Track extends keyof Views>(track: Track, script: Omit<Script<Views[Track]>, "kind">): void {
    addedProviderTypes.add({ ...scriptedProvider<unknown>({ ...script, kind: "scripted" }), track });
  },
  addDetector: (type: DetectorType): void => detectorTypes.add(type),
  addScenario: (scenario: Scenario): void => scenarios.add(scenario),
  addPersona: (persona: PersonaDefinition): void => definedPersonas.add(persona),
};

export type PluginHost = typeof pluginHost;
/** The default export of a plugin's module. */
export type Plugin = (socbench: PluginHost) => void | Promise<void>;

const loaded = new Map<string, Promise<void>>();

/** Runs the config's plugins, each once in a process, and gives the config with the personas that they added. */
export async function loadPlugins(config: Config): Promise<Config> {
  for (const reference of config.plugins) {
    const path = locate(reference, dirname(config.file ?? resolve("config.yaml")));
    if (!loaded.has(path)) loaded.set(path, runPlugin(path));
    await loaded.get(path);
  }
  const personas = { ...config.agent.personas };
  for (const { name, prompt: _prompt, playbook: _playbook, ...settings } of definedPersonas.all()) {
    personas[name] ??= validate(personaSchema, settings, `The persona ${name}`);
  }
  return { ...config, agent: { ...config.agent, personas } };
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
