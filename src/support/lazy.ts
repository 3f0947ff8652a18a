/** A part, or a function that loads it. Heavy parts are loaded when first used, which keeps start-up quick. */
export type Lazy<Part extends object> = Part | (() => Promise<Part>);

export async function load<Part extends object>(part: Lazy<Part>): Promise<Part> {
  return typeof part === "function" ? part() : part;
}
