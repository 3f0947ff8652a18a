/**
 * Version 1 is that of socbench 0.1, which `verify` needs to make a released bundle's index again.
 * Version 2 adds name lookups and slow beacons, and keeps all but loud beacons to the web's ports.
 */
export type InjectionVersion = 1 | 2;

/** Add a version with any change to the flows that a seed gives, and keep the earlier ones. */
export const injectionVersion: InjectionVersion = 2;
