import { isObject, type Json, type JsonObject } from "../support/json.js";

// Any part of a reply may be missing, null or of the wrong type. The rest is still read.

export function objectAt(value: Json | undefined): JsonObject {
  return isObject(value) ? value : {};
}

export function objectsAt(value: Json | undefined): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

export function textAt(value: Json | undefined): string {
  return typeof value === "string" ? value : "";
}

export function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}
