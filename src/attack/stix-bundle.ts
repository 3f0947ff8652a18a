import { z } from "zod";
import { compareText } from "../support/collections.js";
import { UserError } from "../support/errors.js";
import { readJson } from "../support/files.js";
import { validate } from "../support/validate.js";
import type { Technique, TechniqueList } from "./technique.js";

const stixObjectSchema = z.object({
  type: z.string(),
  id: z.string(),
  name: z.string().default(""),
  description: z.string().default(""),
  revoked: z.boolean().default(false),
  x_mitre_deprecated: z.boolean().default(false),
  external_references: z
    .array(
      z.object({
        source_name: z.string(),
        external_id: z.string().optional(),
      }),
    )
    .default([]),
  kill_chain_phases: z.array(z.object({ phase_name: z.string() })).default([]),
  relationship_type: z.string().optional(),
  source_ref: z.string().default(""),
  target_ref: z.string().default(""),
});
const bundleSchema = z.object({ objects: z.array(stixObjectSchema) });

/** Reads MITRE's `enterprise-attack.json`, in STIX 2.0 or 2.1. */
export function readStixBundle(path: string): TechniqueList {
  const where = `${path} (investigation.attack_bundle_path)`;
  const { objects } = validate(bundleSchema, readJson(path), where);
  const attackIds = new Map<string, string>();
  const techniques: Technique[] = [];
  for (const object of objects) {
    const reference = object.external_references.find((one) => one.source_name === "mitre-attack");
    const id = reference?.external_id;
    if (object.type !== "attack-pattern" || id === undefined) continue;
    attackIds.set(object.id, id);
    if (object.revoked || object.x_mitre_deprecated) continue;
    const tactics = object.kill_chain_phases.map(({ phase_name }) => phase_name);
    techniques.push({ id, name: object.name, tactics, description: plainText(object.description) });
  }
  if (techniques.length === 0) {
    throw new UserError(`${where} holds no ATT&CK technique: give MITRE's enterprise-attack.json.`);
  }

  const successors = new Map<string, string>();
  for (const { relationship_type, source_ref, target_ref } of objects) {
    const [retired, successor] = [attackIds.get(source_ref), attackIds.get(target_ref)];
    if (relationship_type === "revoked-by" && retired && successor) {
      successors.set(retired, successor);
    }
  }
  return { techniques: techniques.sort((a, b) => compareText(a.id, b.id)), successors };
}

function plainText(markdown: string): string {
  return markdown
    .replace(/\(Citation:[^)]*\)|<\/?code>/g, "")
    .replace(/\[([^\]]*)\]\([^)]*\)/g, "$1")
    .replace(/\s+/g, " ")
    .trim();
}
