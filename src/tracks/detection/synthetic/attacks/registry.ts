import { Registry } from "../../../../support/registry.js";
import type { Attack } from "./attack.js";
import { beacon } from "./beacon.js";
import { bruteForce } from "./brute-force.js";
import { covertTunnel } from "./covert-tunnel.js";
import { deadBeacon } from "./dead-beacon.js";
import { dnsTunnel } from "./dns-tunnel.js";
import { domainSearch } from "./domain-search.js";
import { exfiltration } from "./exfiltration.js";
import { flood } from "./flood.js";
import { horizontalScan } from "./horizontal-scan.js";
import { looting } from "./looting.js";
import { spam } from "./spam.js";
import { verticalScan } from "./vertical-scan.js";

export const attacks = new Registry<Attack>("attack", [
  beacon,
  bruteForce,
  covertTunnel,
  deadBeacon,
  dnsTunnel,
  domainSearch,
  exfiltration,
  flood,
  horizontalScan,
  looting,
  spam,
  verticalScan,
]);
