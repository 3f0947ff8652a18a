import { setImmediate as nextTask } from "node:timers/promises";
import type { CaptureScope } from "../corpus/capture-scope.js";
import type { DetectionView } from "../corpus/view.js";
import type { Detector } from "./detector.js";

/** A unit's scores and what they took. Null is unknown. */
export interface Measured {
  scores: number[];
  costUsd: number | null;
  latencyMs: number | null;
}

export function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

export function machineCost(seconds: number, usdPerCpuHour: number): number {
  return (seconds / 3600) * usdPerCpuHour;
}

/** Adds up the time during which one detector is running. */
class Meter {
  cpuSeconds = 0;
  wallMs = 0;
  private since: { cpu: number; wall: number } | undefined;

  /** Begins in a task of its own, when no other contestant's promises are waiting to run. */
  async start(): Promise<void> {
    await nextTask();
    this.since ??= { cpu: cpuSeconds(), wall: performance.now() };
  }

  stop(): void {
    if (!this.since) return;
    this.cpuSeconds += cpuSeconds() - this.since.cpu;
    this.wallMs += performance.now() - this.since.wall;
    this.since = undefined;
  }
}

/** Stops the meter while a detector waits for the index, since other contestants run meanwhile. */
function unmetered(scope: CaptureScope, meter: Meter): CaptureScope {
  const methods = Object.entries(scope).map(([name, method]) => [
    name,
    async (...args: unknown[]) => {
      meter.stop();
      const result: unknown = await method(...args);
      await meter.start();
      return result;
    },
  ]);
  return Object.fromEntries(methods);
}

async function measureOnce(detector: Detector, view: DetectionView): Promise<Measured> {
  if (detector.precomputed) {
    return { scores: Array.from(await detector.score(view)), costUsd: null, latencyMs: null };
  }
  if (detector.kind === "floor") {
    const startedAt = performance.now();
    return {
      scores: Array.from(await detector.score(view)),
      costUsd: 0,
      latencyMs: performance.now() - startedAt,
    };
  }
  const meter = new Meter();
  const scopes = { ...view.scopes, capture: unmetered(view.scopes.capture, meter) };
  await meter.start();
  const scores = await detector.score({ ...view, scopes });
  meter.stop();
  const { usdPerCpuHour } = detector;
  const costUsd = usdPerCpuHour === undefined ? null : machineCost(meter.cpuSeconds, usdPerCpuHour);
  return { scores: Array.from(scores), costUsd, latencyMs: meter.wallMs };
}

const measured = new WeakMap<DetectionView, Map<Detector, Promise<Measured>>>();

/**
 * Scores a unit once, however many contestants use the detector. Each is charged the full cost.
 */
export function measureScores(detector: Detector, view: DetectionView): Promise<Measured> {
  const known = measured.get(view) ?? new Map<Detector, Promise<Measured>>();
  const result = known.get(detector) ?? measureOnce(detector, view);
  measured.set(view, known.set(detector, result));
  return result;
}
