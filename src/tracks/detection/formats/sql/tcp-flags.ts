/** The flags of the TCP header, from its lowest bit up. */
export const maskOrder = "FSRPAUEC";

/** SQL that spells a mask, decimal or `0x` hex, as letters: 18 is `SA`. Text that is no mask stays as it is. */
export function flagLetters(mask: string): string {
  const letters = [...maskOrder].map((letter, bit) => `CASE WHEN bits & ${2 ** bit} > 0 THEN '${letter}' END`);
  // The one-item list names the mask, so that it is worked out once.
  return `coalesce(list_transform([try_cast(${mask} AS INTEGER)],
    lambda bits: CASE WHEN bits IS NOT NULL THEN concat(${letters.join(", ")}) END)[1], ${mask})`;
}
