import { Registry } from "../../../support/registry.js";
import { argus } from "./argus.js";
import { awsVpc } from "./aws-vpc.js";
import { canonical } from "./canonical.js";
import { cic } from "./cic.js";
import type { FlowFormat } from "./format.js";
import { nf } from "./nf.js";
import { nfdump } from "./nfdump.js";
import { suricata } from "./suricata.js";
import { unsw } from "./unsw.js";
import { zeek } from "./zeek.js";

export const formats = new Registry<FlowFormat>("format", [
  zeek,
  argus,
  cic,
  nf,
  unsw,
  nfdump,
  suricata,
  awsVpc,
  canonical,
]);
