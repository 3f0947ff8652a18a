import { timing } from "./protocol.js";

/**
 * Which workers can still call each provider. A key belongs to one worker, so a provider is stopped for the whole run
 * only when some worker has given up on it and no other has been heard from since.
 */
export class WorkerHealth {
  private readonly heardAt = new Map<string, number>();
  private readonly failures = new Map<
    string,
    { workers: Set<string>; reason: string; at: number }
  >();

  hear(worker: string): void {
    this.heardAt.set(worker, Date.now());
  }

  /** Gives whether this is news. */
  noteStopped(worker: string, provider: string, reason: string): boolean {
    const workers = this.failures.get(provider)?.workers ?? new Set<string>();
    if (workers.has(worker)) return false;
    this.failures.set(provider, { workers: workers.add(worker), reason, at: Date.now() });
    return true;
  }

  /** Null while some worker may yet play the provider's attempts. */
  reasonToStop(provider: string): string | null {
    const failure = this.failures.get(provider);
    if (!failure) return null;
    const others = [...this.heardAt].filter(([worker]) => !failure.workers.has(worker));
    const lastSignAt = Math.max(failure.at, ...others.map(([, at]) => at));
    return Date.now() - lastSignAt > timing.leaseMs ? failure.reason : null;
  }
}
