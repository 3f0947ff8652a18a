import { wordsIn } from "./words.js";

/** Texts with these are split by `wordsIn`, which knows every script. */
const unusual = /[^\t\n\r -~]/;

/** A byte in lower case, or 0 if it separates words. One beyond ASCII only comes as part of a word. */
const folded = Uint8Array.from({ length: 256 }, (_, byte) =>
  byte >= 128 ? byte : (wordsIn(String.fromCharCode(byte))[0]?.charCodeAt(0) ?? 0),
);

/** A list of whole numbers that grows. */
export class IntList {
  values = new Int32Array(1 << 12);
  length = 0;

  push(value: number): void {
    if (this.length === this.values.length) {
      const larger = new Int32Array(4 * this.length);
      larger.set(this.values);
      this.values = larger;
    }
    this.values[this.length++] = value;
  }
}

/**
 * Numbers words from 1, as `wordsIn` splits them. It works on bytes, because making a string of each word and looking
 * that up in a `Map` was most of the work of indexing.
 */
export class Lexicon {
  /** Every word once, end to end, in UTF-8. The text being read lies after them. */
  private bytes = Buffer.allocUnsafe(1 << 16);
  /** The word with the id `n` runs from `ends[n - 1]` to `ends[n]`. */
  private readonly ends = new IntList();
  private slots = new Int32Array(1 << 14);
  private readonly spelt: string[] = [];

  constructor() {
    this.ends.push(0);
  }

  get size(): number {
    return this.ends.length - 1;
  }

  /** The word with the id `n` is at `n - 1`. */
  get words(): readonly string[] {
    const { values } = this.ends;
    for (let n = this.spelt.length; n < this.size; n++)
      this.spelt.push(this.bytes.toString("utf8", values[n], values[n + 1]));
    return this.spelt;
  }

  /** Appends the id of each word of the texts, and a 0 after each text. */
  read(texts: readonly string[], ids: IntList): void {
    if (texts.length === 0) return;
    const isPlain = !unusual.test(texts.join(""));
    const end = this.stage(
      `${(isPlain ? texts : texts.map((text) => wordsIn(text).join(" "))).join("\0")}\0`,
    );
    const { bytes } = this;
    let start = this.used;
    let hash = 0;
    for (let at = start; at < end; at++) {
      const byte = bytes[at] as number;
      const letter = folded[byte] as number;
      if (letter !== 0) {
        bytes[at] = letter;
        hash = extended(hash, letter);
        continue;
      }
      if (at > start) ids.push(this.enter(start, at, hash));
      if (byte === 0) ids.push(0);
      start = at + 1;
      hash = 0;
    }
  }

  /** 0 if no text had the word. */
  idOf(word: string): number {
    const end = this.stage(word);
    return this.slots[this.slotOf(this.used, end, this.hashOf(this.used, end))] as number;
  }

  private get used(): number {
    return this.ends.values[this.size] as number;
  }

  /** Puts a text after the words, and gives its end. */
  private stage(text: string): number {
    const needed = this.used + 3 * text.length;
    if (needed > this.bytes.length) this.bytes = Buffer.concat([this.bytes], 2 * needed);
    return this.used + this.bytes.write(text, this.used);
  }

  private enter(start: number, end: number, hash: number): number {
    const slot = this.slotOf(start, end, hash);
    if (this.slots[slot] !== 0) return this.slots[slot] as number;
    const { bytes } = this;
    let to = this.used;
    for (let at = start; at < end; at++) bytes[to++] = bytes[at] as number;
    this.ends.push(to);
    this.slots[slot] = this.size;
    if (2 * this.size > this.slots.length) this.grow();
    return this.size;
  }

  /** Where the word is, or would go. */
  private slotOf(start: number, end: number, hash: number): number {
    const { bytes, slots } = this;
    const ends = this.ends.values;
    const mixed = Math.imul(hash, 0x9e3779b1);
    for (
      let slot = (mixed ^ (mixed >>> 15)) & (slots.length - 1);
      ;
      slot = (slot + 1) & (slots.length - 1)
    ) {
      const id = slots[slot] as number;
      if (id === 0) return slot;
      let from = ends[id - 1] as number;
      if ((ends[id] as number) - from !== end - start) continue;
      let at = start;
      while (at < end && bytes[at] === bytes[from++]) at++;
      if (at === end) return slot;
    }
  }

  private hashOf(start: number, end: number): number {
    let hash = 0;
    for (let at = start; at < end; at++) hash = extended(hash, this.bytes[at] as number);
    return hash;
  }

  private grow(): void {
    this.slots = new Int32Array(4 * this.slots.length);
    for (let id = 1; id <= this.size; id++) {
      const [start = 0, end = 0] = this.ends.values.subarray(id - 1, id + 1);
      this.slots[this.slotOf(start, end, this.hashOf(start, end))] = id;
    }
  }
}

function extended(hash: number, byte: number): number {
  return (Math.imul(hash, 0x01000193) + byte) | 0;
}
