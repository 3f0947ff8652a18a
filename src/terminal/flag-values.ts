import { InvalidArgumentError } from "commander";

function numberParser(
  expected: string,
  accepts: (value: number) => boolean,
): (text: string) => number {
  return (text) => {
    const value = text.trim() === "" ? Number.NaN : Number(text);
    if (!Number.isFinite(value) || !accepts(value))
      throw new InvalidArgumentError(`Give ${expected}.`);
    return value;
  };
}

export const anyNumber = numberParser("a number", () => true);
export const integer = numberParser("a whole number", Number.isSafeInteger);
export const positiveInteger = numberParser(
  "a whole number of 1 or more",
  (n) => Number.isSafeInteger(n) && n > 0,
);
export const portNumber = numberParser(
  "a port from 0 to 65535",
  (n) => Number.isInteger(n) && n >= 0 && n <= 65_535,
);
export const amount = numberParser("a number of 0 or more", (n) => n >= 0);
export const share = numberParser("a number from 0 to 1", (n) => n >= 0 && n <= 1);

/** Kept as digits, because a seed that can't be guessed is too long for a float. */
export function longInteger(text: string): string {
  if (!/^-?\d+$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return BigInt(text).toString();
}

/** `a,b`, or the flag given more than once. */
export function list(text: string, earlier: string[] = []): string[] {
  const names = text.split(",").map((name) => name.trim());
  if (names.includes("")) throw new InvalidArgumentError("Give names with commas between them.");
  return [...new Set([...earlier, ...names])];
}
