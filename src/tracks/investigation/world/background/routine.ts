import type { Recorder } from "../recorder.js";

/** Something ordinary that happens again and again. */
export interface Routine {
  /** How often, beside the other routines. */
  weight: number;
  /** The hours, in UTC, between which it begins. The default is the core of the working day. */
  hours?: [from: number, to: number];
  play(log: Recorder): void;
}

export const ALL_DAY: [number, number] = [0, 19];
