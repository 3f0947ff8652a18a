import { Registry } from "../../../support/registry.js";
import { bucketBulkRead } from "./bucket-bulk-read.js";
import { c2Beaconing } from "./c2-beaconing.js";
import { cloudAccessKey } from "./cloud-access-key.js";
import { dnsTunnelling } from "./dns-tunnelling.js";
import { entraPasswordSpray } from "./entra-password-spray.js";
import { kerberoasting } from "./kerberoasting.js";
import type { Scenario } from "./kit/scenario.js";
import { linuxWebShell } from "./linux-web-shell.js";
import { lsassMemoryDump } from "./lsass-memory-dump.js";
import { phishingToPowershell } from "./phishing-to-powershell.js";
import { privilegedPod } from "./privileged-pod.js";
import { ransomwareStaging } from "./ransomware-staging.js";
import { remoteServiceExecution } from "./remote-service-execution.js";

export const scenarios = new Registry<Scenario>("scenario", [
  // One line each, in the order of their names.
  bucketBulkRead,
  c2Beaconing,
  cloudAccessKey,
  dnsTunnelling,
  entraPasswordSpray,
  kerberoasting,
  linuxWebShell,
  lsassMemoryDump,
  phishingToPowershell,
  privilegedPod,
  ransomwareStaging,
  remoteServiceExecution,
]);
