import type { Objective } from "../kit/parts.js";
import { dataUpload } from "./data-upload.js";
import { encryption } from "./encryption.js";
import { lastingService } from "./lasting-service.js";
import { memoryDump } from "./memory-dump.js";
import { registryHives } from "./registry-hives.js";
import { reverseTunnel } from "./reverse-tunnel.js";

export const OBJECTIVES: Objective[] = [
  memoryDump,
  registryHives,
  dataUpload,
  encryption,
  lastingService,
  reverseTunnel,
];
