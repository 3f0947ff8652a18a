/**
 * Makes text from logs and models safe for a terminal: control and direction characters are spelt
 * out.
 */
export function printable(text: string): string {
  return text.replace(
    /[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).toWellFormed()}…`;
}

/** "1,200", on every machine. */
export function grouped(count: number): string {
  return count.toLocaleString("en-US");
}

/** "1 flow", "1,200 flows". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

/** Making a format is slow, so each is made once, when first needed. */
function currencyFormat(digits: Intl.NumberFormatOptions): (amount: number) => string {
  let format: Intl.NumberFormat | undefined;
  return (amount) => {
    format ??= new Intl.NumberFormat("en-US", { style: "currency", currency: "USD", ...digits });
    return format.format(amount);
  };
}

const inCents = currencyFormat({});
const inThreeDigits = currencyFormat({ maximumSignificantDigits: 3, minimumSignificantDigits: 2 });

/**
 * Cents for large sums, and three significant digits for small ones, which cents would show as
 * nothing.
 */
export function dollars(amount: number): string {
  return amount !== 0 && Math.abs(amount) < 1 ? inThreeDigits(amount) : inCents(amount);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
