import type { Ablation } from "../../engine/plan/roles.js";

interface DetectionAblation extends Ablation {
  flowsInline?: true;
  maskAddresses?: true;
  hideFuture?: true;
}

/** Beside `tools_off` and `playbooks_off`, which every track has. */
export const detectionAblations: readonly DetectionAblation[] = [
  { name: "flows_inline", withoutTools: true, flowsInline: true },
  { name: "addresses_masked", maskAddresses: true },
  { name: "no_future", hideFuture: true },
];

export function ablationNamed(name: string): DetectionAblation {
  return detectionAblations.find((ablation) => ablation.name === name) ?? { name };
}
