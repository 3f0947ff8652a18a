import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { unique } from "../../../support/collections.js";
import { UserError } from "../../../support/errors.js";
import type { Detector, DetectorContext } from "./detector.js";
import { detectorTypes, loadDetector } from "./registry.js";

/** `[NAME=]TYPE[:PATH]` */
interface Reference {
  name: string | undefined;
  type: string;
  path: string | undefined;
}

function parse(text: string): Reference {
  const [, name, type = text, path] = /^(?:([^=:]*)=)?([^:]*)(?::(.*))?$/s.exec(text) ?? [];
  if (name !== undefined && !/^[A-Za-z0-9][\w.-]*$/.test(name)) {
    throw new UserError(`"${name}" can't name a detector: use letters, digits, '_', '.' and '-'.`);
  }
  detectorTypes.get(type);
  return { name, type, path };
}

function unnamed({ type, path }: Reference): string {
  return path === undefined ? type : `${type}:${path}`;
}

/**
 * The reference with an absolute path, so that a run can be resumed from another folder.
 * Throws for an unknown type.
 */
function withAbsolutePath(text: string): string {
  const { name, type, path } = parse(text);
  const absolute = unnamed({ name, type, path: path && existsSync(path) ? resolve(path) : path });
  return name === undefined ? absolute : `${name}=${absolute}`;
}

/** Its type, unless the run has two of that type: then its file tells it apart. */
function nameOf(reference: Reference, all: readonly Reference[]): string {
  const { name, type, path } = reference;
  if (name !== undefined) return name;
  const unnamedOfType = all.filter((other) => other.type === type && other.name === undefined);
  const hasAnotherOfType = unnamedOfType.some((other) => other.path !== path);
  if (!hasAnotherOfType || !path) return type;
  const stem = basename(path).replace(/(?<=.)(\.(csv|tsv|txt|parquet|jsonl?|gz))+$/i, "");
  return `${type}-${stem.replace(/[^\w.-]+/g, "_")}`;
}

/** The detectors that a run names: those that play alone, and the one in front of its providers. */
export interface ChosenDetectors {
  detectors: string[];
  cascade: string | undefined;
}

/** Checks what can be checked before any data is read. */
export function chooseDetectors(
  request: Partial<ChosenDetectors> & { threshold?: number },
): ChosenDetectors {
  const detectors = unique((request.detectors ?? []).map(withAbsolutePath));
  const cascade = request.cascade === undefined ? undefined : withAbsolutePath(request.cascade);
  const isPredictions = (text: string | undefined) => text && parse(text).type === "predictions";
  const hasPredictions = [...detectors, cascade].some(isPredictions);
  if (request.threshold !== undefined && !hasPredictions) {
    throw new UserError(
      "--threshold is for predictions:FILE, and every other detector has its own: leave it out.",
    );
  }
  return { detectors, cascade };
}

/**
 * Loads each detector once, under a name that nothing else in the run has, and with the machine's
 * price.
 */
export async function loadChosenDetectors(
  { detectors, cascade }: ChosenDetectors,
  context: DetectorContext,
  providers: readonly string[],
): Promise<{ detectors: Detector[]; front: Detector | undefined }> {
  const texts = unique(cascade === undefined ? detectors : [...detectors, cascade]);
  const references = texts.map(parse);
  const taken = new Set(providers);
  const loaded: Detector[] = [];
  for (const reference of references) {
    const name = nameOf(reference, references);
    if (taken.has(name) || (name !== reference.type && detectorTypes.has(name))) {
      throw new UserError(
        `The name "${name}" is taken: give the detector another, as in "mine=${unnamed(reference)}".`,
      );
    }
    taken.add(name);
    const detector = await loadDetector(unnamed(reference), context);
    const isTimed = detector.kind === "detector" && !detector.precomputed;
    loaded.push({
      ...detector,
      name,
      usdPerCpuHour: isTimed ? context.config.machine.usd_per_cpu_hour : undefined,
    });
  }
  return {
    detectors: loaded.slice(0, detectors.length),
    front: cascade === undefined ? undefined : loaded[texts.indexOf(cascade)],
  };
}
