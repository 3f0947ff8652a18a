// Everything that can happen in the company. Each activity writes to every log that would see it.

export { syslog } from "../../sources/linux.js";
export { suricata as raiseIdsAlert } from "../../sources/network.js";
export { wazuh as raiseHostAlert } from "../../sources/wazuh.js";
export * from "./cloud.js";
export * from "./cluster.js";
export * from "./entra.js";
export * from "./files.js";
export * from "./linux-changes.js";
export * from "./logons.js";
export * from "./mail.js";
export * from "./network.js";
export * from "./processes.js";
export * from "./windows-changes.js";
