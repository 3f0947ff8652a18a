import { Registry } from "../../../support/registry.js";
import { argus } from "./argus.js";
import { awsVpc } from "./aws-vpc.js";
import { azure } from "./azure.js";
import { canonical } from "./canonical.js";
import { cic } from "./cic.js";
import { ecs } from "./ecs.js";
import type { FlowFormat } from "./format.js";
import { fortigate } from "./fortigate.js";
import { gcpVpc } from "./gcp-vpc.js";
import { goflow2 } from "./goflow2.js";
import { nf } from "./nf.js";
import { nfdump } from "./nfdump.js";
import { nfdumpJson } from "./nfdump-json.js";
import { pcap } from "./packets/pcap.js";
import { paloAlto } from "./palo-alto.js";
import { pmacct } from "./pmacct.js";
import { silk } from "./silk.js";
import { splunkCim } from "./splunk-cim.js";
import { suricata } from "./suricata.js";
import { unsw } from "./unsw.js";
import { zeek } from "./zeek.js";

/** In the order in which they are tried. */
export const formats = new Registry<FlowFormat>("format", [
  // Without their dots, its `event.type` and `flow.id` would pass for Suricata's.
  ecs,
  zeek,
  argus,
  cic,
  nf,
  unsw,
  nfdump,
  suricata,
  awsVpc,
  pcap,
  azure,
  gcpVpc,
  paloAlto,
  fortigate,
  nfdumpJson,
  goflow2,
  silk,
  pmacct,
  // An export keeps the source's own fields beside CIM's, and those say more.
  splunkCim,
  canonical,
]);

/**
 * Those that socbench 0.1 didn't know. It read some of their files as canonical, and so must
 * `verify` for its runs.
 */
export const laterFormats = [
  ecs,
  pcap,
  azure,
  gcpVpc,
  paloAlto,
  fortigate,
  nfdumpJson,
  goflow2,
  silk,
  pmacct,
  splunkCim,
];
