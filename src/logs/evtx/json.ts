import type { Budget } from "./limits.js";
import type { Scalar } from "./values.js";

export type Json = Scalar | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

/** A key that is taken gets a number, as in `Name_1`, so that no value is lost. */
export function addKey(object: JsonObject, name: string, value: Json, budget: Budget): void {
  let key = name;
  budget.spendOn(key);
  for (let repeat = 1; Object.hasOwn(object, key); repeat++) {
    key = `${name}_${repeat}`;
    budget.spendOn(key);
  }
  if (key !== "__proto__") object[key] = value;
  else
    Object.defineProperty(object, key, {
      value,
      enumerable: true,
      writable: true,
      configurable: true,
    });
}

/** One item stands for itself, and none is empty text. */
export const oneOrList = (items: Json[]): Json => (items.length > 1 ? items : (items[0] ?? ""));
