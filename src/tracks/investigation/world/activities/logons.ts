import { syslog } from "../../sources/linux.js";
import type { Flow } from "../../sources/network.js";
import { windowsEvent } from "../../sources/windows.js";
import { clientPort } from "../identifiers.js";
import {
  type Account,
  type Host,
  type Origin,
  type Outsider,
  type Person,
  type Place,
  type Process,
  placeOf,
  type Tunnel,
} from "../model.js";
import type { Recorder } from "../recorder.js";
import { type ConnectOptions, connect } from "./network.js";
import { desktop, hexId, newProcess, newSession, subject } from "./processes.js";

const PROTOCOLS = {
  rdp: { port: 3389, logonType: 10, program: "explorer.exe" },
  winrm: { port: 5985, logonType: 3, program: "wsmprovhost.exe -Embedding" },
  wmi: { port: 135, logonType: 3, program: "WmiPrvSE.exe -Embedding" },
  smb: { port: 445, logonType: 3, program: "svchost.exe -k smbsvcs" },
  ssh: { port: 22, logonType: 0, program: "bash" },
};

export interface Logon {
  user: Account;
  from: Origin;
  to: Host;
  via: keyof typeof PROTOCOLS;
  /** The session's length and size, as the network sensor sees them. */
  traffic?: Omit<ConnectOptions, "port">;
}

/** A session's first process, and where the session came from. */
export interface RemoteSession extends Process {
  client: Place;
}

function sidOf(log: Recorder, user: Account): string {
  return `${log.company.domainSid}-${1100 + log.company.accounts.indexOf(user)}`;
}

function connectForLogon(log: Recorder, { from, to, via, traffic }: Logon): Flow {
  if ((via === "ssh") !== (to.os === "linux"))
    throw new Error(`${to.name} runs ${to.os}, and takes no ${via} logon.`);
  return connect(log, from, to, { port: PROTOCOLS[via].port, ...traffic });
}

/**
 * A logon over the network. A Windows process that uses another's account also leaves a 4648 on its
 * own host.
 */
export function logOn(log: Recorder, logon: Logon): RemoteSession {
  const { user, from, to, via } = logon;
  const client = placeOf(from);
  const isInDomain = client.type === "host" && client.os === "windows";
  if (from.type === "process" && isInDomain && from.user !== user) {
    const shown = subject(from, {
      TargetUserName: user.name,
      TargetServerName: to.name,
      ProcessName: from.image,
      ProcessId: hexId(from.pid),
    });
    windowsEvent(log, from.host, 4648, { user: from.user.name, dst: to.ip, shown });
  }
  if (isInDomain && via !== "ssh")
    log.incidentally(() => requestTicket(log, user, client, `${to.name}$`));
  const flow = connectForLogon(log, logon);
  const session = newSession(log.random, to, user);
  const parties = { user: user.name, src: client.ip, dst: to.ip };
  if (via === "ssh") {
    syslog(
      log,
      to,
      "sshd",
      `Accepted ${user.kind === "built_in" ? "publickey" : "password"} for ${user.name} from ${client.ip} port ${flow.sourcePort} ssh2`,
      parties,
    );
  } else {
    windowsEvent(log, to, 4624, {
      ...parties,
      shown: {
        TargetUserName: user.name,
        LogonType: PROTOCOLS[via].logonType,
        IpAddress: client.ip,
        IpPort: flow.sourcePort,
        TargetLogonId: hexId(session.logonId),
        AuthenticationPackageName: isInDomain ? "Kerberos" : "NTLM",
      },
      more: { TargetUserSid: sidOf(log, user), TargetDomainName: log.company.realm },
    });
  }
  return Object.assign(newProcess(log.random, session, PROTOCOLS[via].program), { client });
}

export function logOff(log: Recorder, { host, user, logonId }: Process): void {
  if (host.os === "linux") {
    syslog(log, host, "systemd-logind", `Session ${logonId} of user ${user.name} logged out.`, {
      user: user.name,
    });
    return;
  }
  const shown = { TargetUserName: user.name, TargetLogonId: hexId(logonId) };
  windowsEvent(log, host, 4634, { user: user.name, shown });
}

/** A wrong password: one event, on the target. */
export function failLogOn(log: Recorder, { user, from, to, via }: Logon): void {
  const src = placeOf(from).ip;
  const port = clientPort(log.random);
  const parties = { user: user.name, src, dst: to.ip };
  if (via === "ssh") {
    syslog(
      log,
      to,
      "sshd",
      `Failed password for ${user.name} from ${src} port ${port} ssh2`,
      parties,
    );
    return;
  }
  const shown = {
    TargetUserName: user.name,
    LogonType: PROTOCOLS[via].logonType,
    IpAddress: src,
    Status: "0xc000006d",
    SubStatus: "0xc000006a",
  };
  windowsEvent(log, to, 4625, {
    ...parties,
    shown,
    more: { IpPort: port, FailureReason: "%%2313", TargetDomainName: log.company.realm },
  });
}

/** Someone unlocks their own workstation at its keyboard. Returns their desktop. */
export function unlock(log: Recorder, person: Person): Process {
  const explorer = desktop(log, person);
  windowsEvent(log, person.workstation, 4624, {
    user: person.name,
    shown: {
      TargetUserName: person.name,
      LogonType: 7,
      IpAddress: "-",
      TargetLogonId: hexId(explorer.logonId),
    },
    more: {
      TargetUserSid: sidOf(log, person),
      TargetDomainName: log.company.realm,
      LogonProcessName: "User32",
    },
  });
  return explorer;
}

export function requestTicket(
  log: Recorder,
  user: Account,
  from: Origin,
  service: string,
  cipher: "aes" | "rc4" = "aes",
): void {
  const src = placeOf(from).ip;
  windowsEvent(log, log.company.domainController, 4769, {
    user: user.name,
    src,
    shown: {
      TargetUserName: user.name,
      ServiceName: service,
      TicketEncryptionType: cipher === "aes" ? "0x12" : "0x17",
      IpAddress: src,
    },
    more: {
      TicketOptions: "0x40810000",
      Status: "0x0",
      IpPort: clientPort(log.random),
      TargetDomainName: log.company.realm,
    },
  });
}

/** Reads or writes a file on a share of the session's host. */
export function useShare(
  log: Recorder,
  session: RemoteSession,
  share: string,
  path: string,
  access: "read" | "write" = "read",
): void {
  const src = session.client.ip;
  windowsEvent(log, session.host, 5145, {
    user: session.user.name,
    src,
    dst: session.host.ip,
    shown: subject(session, {
      ShareName: `\\\\*\\${share}`,
      RelativeTargetName: path,
      AccessList: access === "read" ? "ReadData" : "WriteData",
      IpAddress: src,
    }),
    more: { ObjectType: "File", AccessMask: access === "read" ? "0x1" : "0x2" },
  });
}

export function joinVpn(
  log: Recorder,
  user: Account,
  from: Outsider,
  ip = `10.30.${log.random.int(0, 250)}.${log.random.int(2, 254)}`,
): Tunnel {
  const text = `${user.name}/${from.ip}:${clientPort(log.random)} authenticated, pool returned IPv4=${ip}`;
  syslog(log, log.company.vpnGateway, "openvpn", text, { user: user.name, src: from.ip, dst: ip });
  return { type: "tunnel", ip };
}

export function failVpn(log: Recorder, user: Account, from: Outsider): void {
  const text = `${from.ip}:${clientPort(log.random)} AUTH_FAILED: wrong password for ${user.name}`;
  syslog(log, log.company.vpnGateway, "openvpn", text, { user: user.name, src: from.ip });
}
