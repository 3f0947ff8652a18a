import { UserError } from "../support/errors.js";
import type { ProviderConfig } from "./schema.js";

/** Empty if it isn't set. */
export function readVariable(variable: string): string {
  return process.env[variable]?.trim() ?? "";
}

export function awsRegion(name: string, settings: ProviderConfig): string {
  const region = settings.region ?? cloudName("AWS_REGION", "AWS_DEFAULT_REGION");
  if (region) return region;
  throw new UserError(
    `Provider "${name}" has no region: set providers.${name}.region or AWS_REGION.`,
  );
}

export function vertexRegion(settings: ProviderConfig): string {
  return settings.region ?? cloudName("GOOGLE_CLOUD_LOCATION", "CLOUD_ML_REGION") ?? "global";
}

export function vertexProject(name: string, settings: ProviderConfig): string {
  const project =
    settings.project ?? cloudName("GOOGLE_CLOUD_PROJECT", "ANTHROPIC_VERTEX_PROJECT_ID");
  if (project) return project;
  throw new UserError(
    `Provider "${name}" has no project: set providers.${name}.project or GOOGLE_CLOUD_PROJECT.`,
  );
}

/** The first of these that is set. It becomes part of the address that credentials are sent to. */
function cloudName(...variables: string[]): string | undefined {
  const variable = variables.find(readVariable);
  if (variable === undefined) return undefined;
  const value = readVariable(variable);
  if (/^[a-z\d][a-z\d.:-]*$/.test(value)) return value;
  throw new UserError(`${variable} is not the name of a region or a project: set it again.`);
}
