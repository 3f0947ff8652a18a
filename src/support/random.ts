import { hash } from "node:crypto";

function int32At(bytes: string, at: number): number {
  const byte = (place: number): number => bytes.charCodeAt(at + place) << (8 * place);
  return byte(0) | byte(1) | byte(2) | byte(3);
}

/** A seeded generator (sfc32) that gives the same numbers on every machine. */
export class Random {
  private readonly seed: string;
  private a: number;
  private b: number;
  private c: number;
  private d: number;

  constructor(...seed: (string | number)[]) {
    this.seed = JSON.stringify(seed);
    // As text, since making a buffer for the digest costs more than hashing.
    const state = hash("sha256", this.seed, "binary");
    this.a = int32At(state, 0);
    this.b = int32At(state, 4);
    this.c = int32At(state, 8);
    this.d = int32At(state, 12);
  }

  /** An independent stream, the same however much of this one has been drawn. */
  fork(...name: (string | number)[]): Random {
    return new Random(this.seed, ...name);
  }

  /** Uniform in [0, 1). */
  next(): number {
    const output = (this.a + this.b + this.d) | 0;
    this.d = (this.d + 1) | 0;
    this.a = this.b ^ (this.b >>> 9);
    this.b = (this.c + (this.c << 3)) | 0;
    this.c = (((this.c << 21) | (this.c >>> 11)) + output) | 0;
    return (output >>> 0) / 2 ** 32;
  }

  between(low: number, high: number): number {
    return low + this.next() * (high - low);
  }

  /** Both ends are included. */
  int(low: number, high: number): number {
    return Math.floor(this.between(low, high + 1));
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  normal(mean = 0, deviation = 1): number {
    const radius = Math.sqrt(-2 * Math.log(1 - this.next()));
    const angle = 2 * Math.PI * this.next();
    return mean + deviation * radius * Math.cos(angle);
  }

  logNormal(median: number, sigma: number): number {
    return median * Math.exp(this.normal(0, sigma));
  }

  exponential(mean: number): number {
    return -mean * Math.log(1 - this.next());
  }

  pick<Item>(items: readonly Item[]): Item {
    if (items.length === 0) throw new Error("Can't pick from an empty list.");
    return items[this.int(0, items.length - 1)] as Item;
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const result = [...items];
    for (let i = result.length - 1; i > 0; i--) {
      const j = this.int(0, i);
      [result[i], result[j]] = [result[j] as Item, result[i] as Item];
    }
    return result;
  }
}
