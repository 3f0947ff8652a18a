import type { Random } from "../../../../support/random.js";
import { auditd, syslog } from "../../sources/linux.js";
import type { Fields } from "../../sources/message.js";
import { sysmon, windowsEvent } from "../../sources/windows.js";
import { hex, uuid } from "../identifiers.js";
import { type Account, type Host, type Person, type Process, ROOT, SYSTEM } from "../model.js";
import type { Recorder } from "../recorder.js";
import { imageOf } from "./programs.js";

export type Session = Pick<Process, "host" | "user" | "logonId">;

export function newSession(random: Random, host: Host, user: Account): Session {
  if (user === SYSTEM) return { host, user, logonId: 0x3e7 };
  return {
    host,
    user,
    logonId: host.os === "windows" ? random.int(0x10000, 0xfffffff) : random.int(10, 9000),
  };
}

export function newProcess(
  random: Random,
  { host, user, logonId }: Session,
  commandLine: string,
): Process {
  const pid = host.os === "windows" ? 4 * random.int(150, 16_000) : random.int(900, 400_000);
  return {
    type: "process",
    host,
    user,
    logonId,
    pid,
    guid: `{${uuid(random)}}`,
    image: imageOf(host, commandLine),
    commandLine,
  };
}

/**
 * A process that began before the logs do. It has the same ids whoever asks for it, and writes
 * nothing.
 */
export function running(
  log: Recorder,
  host: Host,
  program: string,
  user = host.os === "windows" ? SYSTEM : ROOT,
): Process {
  const random = log.company.random.fork("session", host.name, user.name);
  return newProcess(random.fork(program), newSession(random, host, user), program);
}

/** A program that someone keeps open on their own workstation. */
export function desktop(log: Recorder, person: Person, program = "explorer.exe"): Process {
  return running(log, person.workstation, program, person);
}

export function hexId(id: number): string {
  return `0x${id.toString(16)}`;
}

function qualified(log: Recorder, user: Account): string {
  return `${user === SYSTEM ? "NT AUTHORITY" : log.company.realm}\\${user.name}`;
}

/** How Sysmon names the process behind an event, before the `rest` of its fields. */
export function actor(log: Recorder, process: Process, rest: Fields): Fields {
  // On Node 20, an object that begins with a spread and then grows is fifteen times slower to make.
  return {
    User: qualified(log, process.user),
    Image: process.image,
    ProcessId: process.pid,
    ...rest,
  };
}

/** How the Security log names the session behind an event. */
export function subject({ user, logonId }: Session, rest: Fields): Fields {
  return { SubjectUserName: user.name, SubjectLogonId: hexId(logonId), ...rest };
}

/** Starts a child of `parent`, in its session unless another is given. */
export function run(
  log: Recorder,
  parent: Process,
  commandLine: string,
  session: Session = parent,
): Process {
  return start(log, parent, newProcess(log.random, session, commandLine));
}

/** As `run`, for a process that the caller has made. */
export function start(log: Recorder, parent: Process, child: Process): Process {
  const { host, user, commandLine } = child;
  if (host.os === "linux") {
    auditd(log, child, "execve", {
      ppid: parent.pid,
      parent: parent.image,
      proctitle: commandLine,
    });
    return child;
  }
  const isElevated = user === SYSTEM || host.kind !== "workstation";
  sysmon(log, host, 1, {
    user: user.name,
    shown: actor(log, child, {
      CommandLine: commandLine,
      ParentImage: parent.image,
      ParentProcessId: parent.pid,
      LogonId: hexId(child.logonId),
    }),
    more: {
      ProcessGuid: child.guid,
      ParentProcessGuid: parent.guid,
      ParentCommandLine: parent.commandLine,
      IntegrityLevel: user === SYSTEM ? "System" : isElevated ? "High" : "Medium",
      Hashes: `SHA256=${hex(log.company.random.fork(child.image), 64).toUpperCase()}`,
    },
  });
  windowsEvent(log, host, 4688, {
    user: user.name,
    shown: subject(child, {
      NewProcessId: hexId(child.pid),
      CommandLine: commandLine,
      ParentProcessName: parent.image,
    }),
    more: {
      NewProcessName: child.image,
      ProcessId: hexId(parent.pid),
      SubjectDomainName: log.company.realm,
      TokenElevationType: isElevated ? "%%1936" : "%%1938",
    },
  });
  return child;
}

export function exit(log: Recorder, process: Process): void {
  if (process.host.os === "linux") return;
  sysmon(log, process.host, 5, {
    user: process.user.name,
    shown: actor(log, process, {}),
    more: { ProcessGuid: process.guid },
  });
}

export function sudo(log: Recorder, shell: Process, commandLine: string): Process {
  const { host, user } = shell;
  syslog(
    log,
    host,
    "sudo",
    `${user.name} : TTY=pts/0 ; PWD=/home/${user.name} ; USER=root ; COMMAND=${commandLine}`,
    {
      user: user.name,
    },
  );
  return run(log, shell, commandLine, { ...shell, user: ROOT });
}

/** A job started by the Task Scheduler or by cron. */
export function runScheduled(
  log: Recorder,
  host: Host,
  user: Account,
  commandLine: string,
): Process {
  if (host.os === "linux")
    syslog(log, host, "CRON", `(${user.name}) CMD (${commandLine})`, { user: user.name });
  const scheduler = running(
    log,
    host,
    host.os === "linux" ? "cron" : "svchost.exe -k netsvcs -p -s Schedule",
  );
  const session = newSession(log.random, host, user);
  if (host.os === "windows" && user !== SYSTEM) {
    const shown = {
      TargetUserName: user.name,
      LogonType: 4,
      TargetLogonId: hexId(session.logonId),
      ProcessName: scheduler.image,
    };
    windowsEvent(log, host, 4624, {
      user: user.name,
      shown,
      more: { TargetDomainName: log.company.realm, LogonProcessName: "Advapi" },
    });
  }
  return run(log, scheduler, commandLine, session);
}

/** One Windows process opens another's memory. */
export function openProcess(
  log: Recorder,
  process: Process,
  program: string,
  access = "0x1fffff",
): void {
  const target = running(log, process.host, program);
  sysmon(log, process.host, 10, {
    user: process.user.name,
    shown: {
      SourceUser: qualified(log, process.user),
      SourceImage: process.image,
      SourceProcessId: process.pid,
      TargetImage: target.image,
      GrantedAccess: access,
    },
    more: {
      SourceProcessGUID: process.guid,
      TargetProcessGUID: target.guid,
      TargetProcessId: target.pid,
    },
  });
}

/**
 * One Windows process starts a thread in another, as security products and injected code both do.
 */
export function createRemoteThread(log: Recorder, source: Process, target: Process): void {
  sysmon(log, source.host, 8, {
    user: source.user.name,
    shown: {
      SourceUser: qualified(log, source.user),
      SourceImage: source.image,
      SourceProcessId: source.pid,
      TargetUser: qualified(log, target.user),
      TargetImage: target.image,
      TargetProcessId: target.pid,
    },
    more: { SourceProcessGuid: source.guid, TargetProcessGuid: target.guid },
  });
}

export function runScriptBlock(log: Recorder, powershell: Process, text: string): void {
  windowsEvent(log, powershell.host, 4104, {
    user: powershell.user.name,
    shown: {
      AccountName: powershell.user.name,
      ExecutionProcessID: powershell.pid,
      ScriptBlockText: text,
    },
    more: { ScriptBlockId: uuid(log.random), MessageNumber: 1, MessageTotal: 1 },
  });
}
