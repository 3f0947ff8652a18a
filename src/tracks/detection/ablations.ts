import { Registry } from "../../support/registry.js";

/** A change from `main`, to see what a part of the set-up is worth. */
export interface Ablation {
  name: string;
  withoutTools?: true;
  withoutPlaybook?: true;
  flowsInline?: true;
  maskAddresses?: true;
  hideFuture?: true;
}

export const ablations = new Registry<Ablation>("ablation", [
  { name: "main" },
  { name: "tools_off", withoutTools: true },
  { name: "playbooks_off", withoutPlaybook: true },
  { name: "flows_inline", withoutTools: true, flowsInline: true },
  { name: "addresses_masked", maskAddresses: true },
  { name: "no_future", hideFuture: true },
]);
