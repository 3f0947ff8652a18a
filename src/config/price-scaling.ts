import type { TierPrice } from "./schema.js";

const rateNames = ["input", "cached_input", "cache_write", "output", "reasoning"] as const;
type RateName = (typeof rateNames)[number];

/** A price with its rates multiplied, those for a long context too. */
export function scalePrice(
  price: TierPrice,
  factor: number,
  options: { except?: RateName } = {},
): TierPrice {
  function scaled<Rates extends TierPrice>(rates: Rates): Rates {
    const changes = rateNames.flatMap((name) => {
      const rate = rates[name];
      if (rate === undefined || name === options.except) return [];
      // Rounded, so that 3 × 1.1 is recorded as 3.3.
      return [[name, Number((rate * factor).toFixed(8))]];
    });
    return { ...rates, ...Object.fromEntries(changes) };
  }
  const { long_context } = price;
  return long_context ? { ...scaled(price), long_context: scaled(long_context) } : scaled(price);
}
