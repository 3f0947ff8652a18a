import type { Trace } from "./trace.js";

const sketchSize = 48;
const wordsPerShingle = 4;
/** The share of their phrases that near-duplicates have in common. */
const nearlySame = 0.8;

/**
 * A MinHash of what the assistant says and calls, with ids, times, hosts, accounts and addresses
 * blanked out.
 */
export function minHashOf({ messages }: Trace): Uint32Array {
  const texts = messages
    .filter(({ role }) => role === "assistant")
    .flatMap(({ content, tool_calls = [] }) => [
      content,
      ...tool_calls.flatMap((call) => Object.values(call.function)),
    ]);
  const shown = messages.map(({ content, role }) => (role === "system" ? "" : content));
  const accounts = accountsIn(shown.join(" "));
  const words = (texts.join(" ").match(/[\w-]+(?:[.:][\w-]+)*/g) ?? []).map((word) =>
    /[\d.]/.test(word) || accounts.has(word) ? 0 : hashOfWord(word),
  );
  const sketch = new Uint32Array(sketchSize).fill(0xffffffff);
  for (let at = 0; at + wordsPerShingle <= words.length; at++) {
    const phrase = words.slice(at, at + wordsPerShingle);
    const shingle = phrase.reduce((hash, word) => mixBits(hash ^ word), 1);
    for (let i = 0; i < sketchSize; i++) {
      sketch[i] = Math.min(sketch[i] as number, mixBits(shingle + Math.imul(i, 0x9e3779b9)));
    }
  }
  return sketch;
}

export function isNearDuplicate(a: Uint32Array, b: Uint32Array): boolean {
  let same = 0;
  for (let i = 0; i < sketchSize; i++) if (a[i] === b[i]) same++;
  return same >= nearlySame * sketchSize;
}

function accountsIn(text: string): Set<string> {
  const matches = text.matchAll(/(?:"user":"|UserName=|User=\w+\\+|UID=|user=| by )([\w-]+)/g);
  return new Set(Array.from(matches, ([, name]) => name ?? ""));
}

function hashOfWord(word: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < word.length; i++) hash = Math.imul(hash ^ word.charCodeAt(i), 0x01000193);
  return hash;
}

function mixBits(value: number): number {
  const half = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const whole = Math.imul(half ^ (half >>> 13), 0xc2b2ae35);
  return (whole ^ (whole >>> 16)) >>> 0;
}
