import type { Random } from "../../../../support/random.js";
import type { Company } from "../company.js";
import { type Entry, Recorder } from "../recorder.js";
import { HOUR } from "../time.js";
import { MACHINE_WORK, NAME_LOOKUP } from "./machine-work.js";
import { OFFICE_WORK } from "./office-work.js";
import type { Routine } from "./routine.js";
import { TECHNICAL_WORK } from "./technical-work.js";

const WEIGHTED_ROUTINES = [...OFFICE_WORK, ...TECHNICAL_WORK, ...MACHINE_WORK].flatMap((routine) =>
  Array.from({ length: Math.round(routine.weight * 5) }, () => routine),
);

/** Exactly `count` events of an ordinary day, with no routine cut short. */
export function playBackground(company: Company, random: Random, count: number): Entry[] {
  const entries: Entry[] = [];
  function play({ hours = [9, 16], play }: Routine): Entry[] {
    const log = new Recorder(
      company,
      random,
      company.day + Math.round(random.between(...hours) * HOUR),
    );
    play(log);
    return log.entries;
  }
  while (entries.length < count) {
    const played = play(random.pick(WEIGHTED_ROUTINES));
    entries.push(...(entries.length + played.length <= count ? played : play(NAME_LOOKUP)));
  }
  return entries;
}
