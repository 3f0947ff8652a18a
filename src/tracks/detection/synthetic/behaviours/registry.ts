import { Registry } from "../../../../support/registry.js";
import { backup } from "./backup.js";
import type { Behaviour } from "./behaviour.js";
import { browsing } from "./browsing.js";
import { cloudSync } from "./cloud-sync.js";
import { database } from "./database.js";
import { deadServer } from "./dead-server.js";
import { discovery } from "./discovery.js";
import { fileShare } from "./file-share.js";
import { inventoryScan } from "./inventory-scan.js";
import { keepAlive } from "./keep-alive.js";
import { mail } from "./mail.js";
import { mailRelay } from "./mail-relay.js";
import { monitoring } from "./monitoring.js";
import { nameLookups } from "./name-lookups.js";
import { peerToPeer } from "./peer-to-peer.js";
import { push } from "./push.js";
import { remoteShell } from "./remote-shell.js";
import { streaming } from "./streaming.js";
import { telemetry } from "./telemetry.js";
import { timeSync } from "./time-sync.js";
import { updates } from "./updates.js";
import { uptimeCheck } from "./uptime-check.js";
import { visit } from "./visit.js";

export const behaviours = new Registry<Behaviour>("behaviour", [
  backup,
  browsing,
  cloudSync,
  database,
  deadServer,
  discovery,
  fileShare,
  inventoryScan,
  keepAlive,
  mailRelay,
  mail,
  monitoring,
  nameLookups,
  peerToPeer,
  push,
  remoteShell,
  streaming,
  telemetry,
  timeSync,
  updates,
  uptimeCheck,
  visit,
]);
