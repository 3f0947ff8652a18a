import { auditd } from "../../sources/linux.js";
import { wazuh } from "../../sources/wazuh.js";
import { sysmon, windowsEvent } from "../../sources/windows.js";
import { hex } from "../identifiers.js";
import type { Process } from "../model.js";
import type { Recorder } from "../recorder.js";
import { actor, hexId, subject } from "./processes.js";

const WATCHED_FOLDERS = /^\/(etc|var\/www)\//;

/** Under /etc and /var/www, Wazuh's integrity monitor sees it too. */
export function writeFile(log: Recorder, process: Process, path: string): void {
  const { host, user } = process;
  if (host.os === "windows") {
    sysmon(log, host, 11, {
      user: user.name,
      shown: actor(log, process, { TargetFilename: path }),
      more: { ProcessGuid: process.guid },
    });
    return;
  }
  auditd(log, process, "openat", { name: path, nametype: "CREATE" });
  if (!WATCHED_FOLDERS.test(path)) return;
  const syscheck = {
    path,
    event: "added",
    uname_after: user.name,
    sha1_after: hex(log.random, 40),
  };
  wazuh(log, host, {
    id: 554,
    level: 5,
    description: "File added to the system.",
    groups: ["ossec", "syscheck"],
    user: user.name,
    syscheck,
  });
}

export function readFile(log: Recorder, process: Process, path: string): void {
  if (process.host.os === "linux") {
    auditd(log, process, "openat", { name: path, nametype: "NORMAL" });
    return;
  }
  windowsEvent(log, process.host, 4663, {
    user: process.user.name,
    shown: subject(process, {
      ObjectName: path,
      AccessMask: "0x1",
      ProcessName: process.image,
      ProcessId: hexId(process.pid),
    }),
    more: { ObjectServer: "Security", ObjectType: "File", AccessList: "%%4416" },
  });
}

export function deleteFile(log: Recorder, process: Process, path: string): void {
  const { host, user } = process;
  if (host.os === "linux") auditd(log, process, "unlinkat", { name: path, nametype: "DELETE" });
  else
    sysmon(log, host, 23, {
      user: user.name,
      shown: actor(log, process, { TargetFilename: path }),
      more: { ProcessGuid: process.guid },
    });
}
