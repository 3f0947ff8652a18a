import { counted } from "../../../../support/text.js";
import type { InjectedAttack } from "../../truth/manifest.js";

export function injectionCaveat(count: number): string {
  return (
    `The positives include ${counted(count, "synthetic attack")}, injected into real traffic. ` +
    "The encoder and trees were trained on the same synthesiser, and have a home advantage on them."
  );
}

export function attackedHostCount(attacks: readonly InjectedAttack[]): number {
  return new Set(attacks.map(({ capture, src_ip }) => `${capture} ${src_ip}`)).size;
}

/** Empty unless all attacks are on one host. It must be said before a run spends anything. */
export function oneHostWarnings(attacks: readonly InjectedAttack[]): string[] {
  if (attackedHostCount(attacks) !== 1) return [];
  if (attacks.length === 1) {
    return ["One injected attack, on one host, gives no interval. Give a larger --inject."];
  }
  return [
    `All ${attacks.length} injected attacks are on one host, so scores that rest on them will have ` +
      "no interval by host. The share of attacks found will have an interval by attack, which " +
      "speaks for this host alone. For more, give the logs of three or more busy hosts.",
  ];
}

export function crowdingWarnings(crowdedHosts: number): string[] {
  if (crowdedHosts === 0) return [];
  return [
    `On ${counted(crowdedHosts, "host")}, the attacks fill over half of the active time, which ` +
      "makes them easier to find. Give longer logs, or a smaller --inject.",
  ];
}
