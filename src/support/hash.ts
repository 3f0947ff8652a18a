import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { stableJson } from "./json.js";

export function sha256(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

/** A hash of a JSON value that doesn't depend on the order of its keys. */
export function hashOf(value: unknown, digits = 16): string {
  return sha256(stableJson(value)).slice(0, digits);
}

export async function fileSha256(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
  return hash.digest("hex");
}
