import { pluginsNamed, loadConfig as readConfig } from "./config/load-config.js";
import { definedPersonas } from "./config/prompts.js";
import type { Config } from "./config/schema.js";
import { tracks } from "./tracks.js";

/** The defaults, overlaid by a file and then by `overrides`, with the plugins that they name loaded. */
export async function loadConfig(file?: string, overrides?: object): Promise<Config> {
  const { plugins, folder } = pluginsNamed(file, overrides);
  if (plugins.length > 0) await (await import("./plugins.js")).runPlugins(plugins, folder);

  const roots = tracks
    .all()
    .flatMap(({ dataRoot }) => (dataRoot ? [[dataRoot.key, dataRoot.folder]] : []));
  const personas = definedPersonas
    .all()
    .map(({ name, prompt: _prompt, playbook: _playbook, ...settings }) => [name, settings]);
  return readConfig(file, overrides, {
    paths: Object.fromEntries(roots),
    personas: Object.fromEntries(personas),
  });
}
