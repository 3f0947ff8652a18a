/** The name of a contestant's entry under `providers:`. A cascade's provider is `detector+entry`. */
export function providerEntryName({ provider }: { provider: string }): string {
  return provider.slice(provider.lastIndexOf("+") + 1);
}
