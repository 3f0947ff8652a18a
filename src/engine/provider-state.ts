/** How many attempts of one provider may run at once, and whether it can go on. Its contestants share one. */
export interface ProviderState {
  readonly capacity: number;
  /** Set when no further attempt could succeed, as with a bad key. */
  stoppedBecause: string | null;
  /**
   * Set when a run is resumed after timeouts, until an attempt gets through. Meanwhile one attempt is played at a time,
   * and the first timeout stops the provider, so that the same loss isn't paid for again.
   */
  timedOutBefore?: boolean;
}

export function createProviderState(capacity: number): ProviderState {
  return { capacity, stoppedBecause: null };
}
