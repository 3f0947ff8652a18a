import { UserError } from "../errors.js";
import { grouped } from "../text.js";

export const mebibyte = 1 << 20;

/** Real logs shrink 5- to 100-fold. Only a run of the same few bytes shrinks more than this. */
export const maxInflation = 1000;

/** Windows pads an event log with zeros, which shrink without limit. */
export const paddingAllowance = 256 * mebibyte;

/** Layers of archive and compression: a `.tar.gz` of zips of `.gz` files has four. */
export const maxLayers = 6;

export const maxArchiveMembers = 200_000;

/** The most that the `zstd` command itself unpacks without being told to. */
export const maxZstdWindow = 128 * mebibyte;

/** In characters. The largest events of CloudTrail and Windows have about a million. */
export const maxLineLength = 8 * mebibyte;

export function inflatesTooFar(name: string): UserError {
  const limit = `${grouped(maxInflation)}-fold, the limit for a compressed file`;
  return new UserError(
    `${name} inflates over ${limit}: check that it is a log, and unpack it yourself.`,
  );
}
