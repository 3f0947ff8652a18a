import type { Random } from "../../../support/random.js";
import type { Cast } from "../scenarios/kit/cast.js";
import type { AlertPlan, Cause, Scenario } from "../scenarios/kit/scenario.js";
import { Scene } from "../scenarios/kit/scene.js";
import { HOUR } from "../world/time.js";

/** What two twins share. */
export interface Pair {
  scenario: Scenario;
  random: Random;
  events: number;
  attack: Cause<unknown>;
  innocent: Cause<unknown>;
}

export interface Story {
  cause: Cause<unknown>;
  isAttack: boolean;
  alert: AlertPlan;
  scene: Scene;
}

export interface Stories {
  all: Story[];
  /** The one that the alert is about. */
  real: Story;
  /** The one that it is about in the twin. */
  rival: Story;
}

/**
 * Tells every story of the scenario, each on a stage of its own. Twins differ in one thing: their
 * two causes swap stages. So they hold the same steps, and only what those steps are attached to
 * tells them apart.
 */
export function tellStories(
  { scenario, random, events, attack, innocent }: Pair,
  cast: Cast,
  isAttack: boolean,
): Stories {
  const causes: Cause<unknown>[] = [...scenario.attacks, ...scenario.innocents];
  const clock = random.fork("clock");
  const slots = causes.map(() => ({
    stage: scenario.stage(cast),
    zero: cast.company.day + Math.round(clock.between(12, 15.5) * HOUR),
  }));
  const [real, rival] = isAttack ? [attack, innocent] : [innocent, attack];
  const causeOrder = [real, rival, ...causes.filter((cause) => cause !== real && cause !== rival)];
  const all = causes.map((cause, index): Story => {
    const { stage, zero } = required(slots[causeOrder.indexOf(cause)]);
    const scene = new Scene(cast, random.fork("story", index), zero, events);
    cause.play(scene, stage);
    return {
      cause,
      isAttack: index < scenario.attacks.length,
      alert: scenario.alert(stage),
      scene,
    };
  });
  return {
    all,
    real: required(all[causes.indexOf(real)]),
    rival: required(all[causes.indexOf(rival)]),
  };
}

export function required<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Error("The generator lost track of something that it made.");
  return value;
}
