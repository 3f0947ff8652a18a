import { sysmon, windowsEvent } from "../../sources/windows.js";
import { hex } from "../identifiers.js";
import type { Account, Host, Process } from "../model.js";
import type { Recorder } from "../recorder.js";
import { actor, run, running, subject } from "./processes.js";

export function setRegistry(log: Recorder, process: Process, key: string, value: string): void {
  sysmon(log, process.host, 13, {
    user: process.user.name,
    shown: actor(log, process, { TargetObject: key, Details: value }),
    more: { EventType: "SetValue", ProcessGuid: process.guid },
  });
}

export function loadLibrary(log: Recorder, process: Process, path: string, signer?: string): void {
  sysmon(log, process.host, 7, {
    user: process.user.name,
    shown: actor(log, process, {
      ImageLoaded: path,
      Signed: String(signer !== undefined),
      Signature: signer,
    }),
    more: { ProcessGuid: process.guid, SignatureStatus: signer ? "Valid" : "Unavailable" },
  });
}

/**
 * Installs a service on the session's host and starts it. Returns its process, which runs as
 * SYSTEM.
 */
export function installService(
  log: Recorder,
  session: Process,
  name: string,
  commandLine: string,
): Process {
  windowsEvent(log, session.host, 4697, {
    user: session.user.name,
    shown: subject(session, {
      ServiceName: name,
      ServiceFileName: commandLine,
      ServiceAccount: "LocalSystem",
    }),
    more: { ServiceType: "0x10", ServiceStartType: 3 },
  });
  return run(log, running(log, session.host, "services.exe"), commandLine);
}

export function createTask(
  log: Recorder,
  process: Process,
  name: string,
  commandLine: string,
): void {
  const shown = subject(process, {
    TaskName: `\\${name}`,
    TaskContent: `<Exec><Command>${commandLine}</Command></Exec>`,
  });
  windowsEvent(log, process.host, 4698, { user: process.user.name, shown });
}

export function clearSecurityLog(log: Recorder, process: Process): void {
  windowsEvent(log, process.host, 1102, { user: process.user.name, shown: subject(process, {}) });
}

export function plugInDrive(log: Recorder, host: Host, description = "USB Flash Disk"): void {
  const DeviceId = `USBSTOR\\Disk&Ven_Generic\\${hex(log.random, 12).toUpperCase()}`;
  windowsEvent(log, host, 6416, {
    shown: { DeviceDescription: description, ClassName: "DiskDrive", DeviceId },
  });
}

const ACCOUNT_CHANGES = {
  created: 4720,
  password_reset: 4724,
  changed: 4738,
  locked_out: 4740,
} as const;

/** A change to a domain account, as the domain controller logs it. */
export function changeAccount(
  log: Recorder,
  by: Account,
  target: string,
  change: keyof typeof ACCOUNT_CHANGES,
): void {
  const shown = { SubjectUserName: by.name, TargetUserName: target };
  windowsEvent(log, log.company.domainController, ACCOUNT_CHANGES[change], {
    user: by.name,
    shown,
  });
}

export function addToGroup(log: Recorder, by: Account, member: string, group: string): void {
  const shown = { SubjectUserName: by.name, MemberName: member, TargetUserName: group };
  windowsEvent(log, log.company.domainController, 4728, { user: by.name, shown });
}
