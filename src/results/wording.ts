import { dollars } from "../support/text.js";
import type { Estimate } from "./statistics/estimate.js";

export const unknown = "n/a";

export function fixed(value: number | null | undefined, decimals = 3): string {
  if (value === null || value === undefined) return unknown;
  const text = value.toFixed(decimals);
  return Number(text) === 0 ? text.replace("-", "") : text;
}

export function signed(value: number | null, decimals = 3): string {
  const text = fixed(value, decimals);
  return Number(text) > 0 ? `+${text}` : text;
}

/** `0.62 to 0.93`, after a `~` if it is rough. */
export function interval(
  { low, high, rough }: Pick<Estimate, "low" | "high" | "rough">,
  show: (bound: number) => string = fixed,
  between = " to ",
): string {
  return low === null || high === null
    ? "no interval"
    : `${rough ? "~" : ""}${show(low)}${between}${show(high)}`;
}

export function priced(usd: number | null): string {
  return usd === null ? unknown : dollars(usd);
}

export function duration(milliseconds: number | null): string {
  if (milliseconds === null) return unknown;
  return milliseconds < 999.5
    ? `${Math.round(milliseconds)} ms`
    : `${(milliseconds / 1000).toFixed(1)} s`;
}

/** An effective number of clusters: a decimal matters only where they are few. */
export function about(count: number): string {
  return count.toLocaleString("en-US", { maximumFractionDigits: count < 10 ? 1 : 0 });
}

export function inWords(items: readonly string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

export const pageWidth = 120;

/** Breaks at spaces. A word that is too long gets a line to itself. */
export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(/\s+/)) {
    const joined = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && joined.length <= width) lines[lines.length - 1] = joined;
    else lines.push(word);
  }
  return lines;
}

export function paragraph(text: string): string {
  return wrap(text, pageWidth).join("\n");
}

export function bullets(sentences: readonly string[]): string {
  return sentences.map((sentence) => `- ${wrap(sentence, pageWidth - 2).join("\n  ")}`).join("\n");
}

/** Joins the parts of a page that have any text. */
export function page(...parts: string[]): string {
  return parts.filter((part) => part !== "").join("\n\n");
}
