import type { Random } from "../../../../support/random.js";
import { publicAddress } from "../../synthetic/addresses.js";
import { createHost } from "../../synthetic/create-host.js";
import { spread } from "../../synthetic/draws.js";
import { contactsOf } from "../../synthetic/host.js";
import { attacksFromOutside } from "../../synthetic/network.js";
import { networkKinds } from "../../synthetic/network-kinds.js";
import { createSite } from "../../synthetic/site.js";
import { withOutages } from "./distort.js";
import { ethernetBytes, withFraming, withSensorLimits } from "./sensors.js";
import { inTimeOrder, type TrainingFlow, withLabel } from "./training-flow.js";
import { variedAttacks } from "./varied-attacks.js";
import { behaviourFlows, benignNoiseFlows } from "./varied-benign.js";

/** A host watched for ten minutes to a day. It attacks if it is given any families. */
export function syntheticHost(random: Random, families: readonly string[]): TrainingFlow[] {
  const site = createSite(random);
  const networkKind = random.pick(networkKinds.all());
  const roles = networkKind.hostRoles.filter((role) => !role.outside || random.chance(0.3));
  const role = random.pick(roles);
  const address = role.outside ? publicAddress(random) : random.pick(site.hostAddresses);
  const window = { start: 0, end: spread(random, 600, random.chance(0.4) ? 86_400 : 14_400) };
  const idle = createHost(random, role, address, site, window);
  let benign = Object.entries(role.behaviours).flatMap(([name, chance]) =>
    random.chance(0.85 * chance) ? behaviourFlows(random, idle, site, name) : [],
  );
  const host = { ...idle, contacts: contactsOf(benign) };
  if (!role.outside) benign = benign.concat(benignNoiseFlows(random, host, site));
  if (random.chance(0.15)) {
    benign = withOutages(random, host, inTimeOrder(benign), spread(random, 0.01, 0.3));
  }

  const open = families.filter((family) => !role.outside || attacksFromOutside.includes(family));
  const malicious = open.length > 0 ? variedAttacks(random, host, open) : [];
  const flows = inTimeOrder(withLabel(benign, false).concat(malicious));
  return withSensorLimits(random, withFraming(flows, random.pick([0, ethernetBytes])));
}
