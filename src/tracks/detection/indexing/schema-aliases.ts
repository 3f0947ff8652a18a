import { z } from "zod";
import { readJson } from "../../../support/files.js";
import { validate } from "../../../support/validate.js";
import { roleNamed } from "../formats/layout/columns.js";

const schemaFile = z.object({
  normalization_aliases: z.record(z.string(), z.unknown()).default({}),
});

/**
 * The other names that the file at `schema_path` gives for canonical columns. Its other keys are
 * ignored.
 */
export function readAliases(path: string): Record<string, string[]> {
  const aliases = Object.entries(validate(schemaFile, readJson(path), path).normalization_aliases);
  return Object.fromEntries(
    aliases.flatMap(([column, names]) => {
      const role = roleNamed(column);
      return role
        ? [[role, validate(z.array(z.string()), names, `${path}, normalization_aliases.${column}`)]]
        : [];
    }),
  );
}
