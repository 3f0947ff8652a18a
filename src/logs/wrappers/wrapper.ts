import type { Input } from "../../support/input/input.js";
import type { JsonObject } from "../../support/json.js";

/** A record as its file holds it: a piece of text, or an object. */
export type Content = string | JsonObject;

/** Is told of a part that can't be read, in a sentence that names the file. It may throw. */
export type OnDamage = (message: string) => void;

/** A way in which a file holds records. It knows nothing of what they mean. */
export interface Wrapper {
  /** `head` holds the first lines of a text file that aren't blank. The last may be cut short. */
  holds(head: string[], input: Input): boolean;
  /** Records in batches, since a step of an async loop costs as much as a short record. Null is a damaged one. */
  read(input: Input, head: string[], onDamage: OnDamage): AsyncIterable<(Content | null)[]>;
}

export interface Enclosed {
  content: Content;
  /** What a platform noted about the record. It gives the time and host if the record doesn't. */
  notes?: JsonObject | undefined;
}

/** An object that a platform puts around records. Gives nothing for any other object. */
export type Envelope = (record: JsonObject) => Enclosed[] | undefined;
