/** How many attempts of one provider may run at once, and whether it can go on. */
export interface ProviderState {
  readonly capacity: number;
  /** Set when no further attempt could succeed, as with a bad key. */
  stoppedBecause: string | null;
}

export function createProviderState(capacity: number): ProviderState {
  return { capacity, stoppedBecause: null };
}
