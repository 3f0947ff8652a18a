import { compareText, unique } from "../../../support/collections.js";
import type { AssetInventory, Episode } from "../episode.js";
import type { Asset } from "../scenarios/kit/scene.js";
import type { Company } from "../world/company.js";

export function listAssets(
  company: Company,
  notes: [Asset, string][],
): Pick<AssetInventory, "hosts" | "users"> {
  const behaviourOf = (asset: Asset): string =>
    notes.some(([noted]) => noted === asset)
      ? unique([
          asset.habits,
          ...notes.filter(([noted]) => noted === asset).map(([, sentence]) => sentence),
        ]).join(" ")
      : asset.habits;
  return {
    hosts: company.hosts.map((host) => {
      const { name, ip, os, role, owner, criticality } = host;
      return { name, ip, os, role, owner, criticality, usual_behaviour: behaviourOf(host) };
    }),
    users: company.accounts.map((account) => {
      const { name, role, owner, criticality, groups } = account;
      const person = company.people.find((candidate) => candidate === account);
      return {
        name,
        full_name: person?.fullName ?? null,
        role,
        department: person?.department ?? null,
        owner,
        criticality,
        groups,
        usual_hosts: person ? [person.workstation.name] : [],
        usual_behaviour: behaviourOf(account),
      };
    }),
  };
}

/** Sorted, since the order in which addresses were made would show which belong to stories. */
export function listAddresses({ internet }: Company): Episode["ioc_enrichment"] {
  const known = [...internet.known].sort(([a], [b]) => compareText(a, b));
  // Without a prototype it is a plain dictionary, and V8 makes no hidden class for each new
  // address.
  const records: Episode["ioc_enrichment"] = Object.create(null);
  for (const [ip, { record }] of known) records[ip] = record;
  return Object.setPrototypeOf(records, Object.prototype);
}
