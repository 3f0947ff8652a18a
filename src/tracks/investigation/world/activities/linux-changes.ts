import { auditd } from "../../sources/linux.js";
import { wazuh } from "../../sources/wazuh.js";
import { hex } from "../identifiers.js";
import type { Process } from "../model.js";
import type { Recorder } from "../recorder.js";

/** Changes a file under /etc, which Wazuh's integrity monitor watches. */
export function editSettings(log: Recorder, process: Process, path: string): void {
  auditd(log, process, "openat", { name: path, nametype: "NORMAL", flags: "O_WRONLY" });
  wazuh(log, process.host, {
    id: 550,
    level: 7,
    description: "Integrity checksum changed.",
    user: process.user.name,
    syscheck: {
      path,
      event: "modified",
      sha1_before: hex(log.random, 40),
      sha1_after: hex(log.random, 40),
    },
  });
}
