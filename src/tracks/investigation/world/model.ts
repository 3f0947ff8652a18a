import type { IpRecord } from "../episode.js";
import type { Criticality } from "../vocabulary.js";

export type HostKind =
  "workstation" | "windows_server" | "web_server" | "linux_server" | "node" | "infrastructure";

export interface Host {
  type: "host";
  kind: HostKind;
  name: string;
  ip: string;
  os: "windows" | "linux";
  role: string;
  owner: string;
  criticality: Criticality;
  habits: string;
}

export type AccountKind =
  "staff" | "developer" | "admin" | "service" | "cloud" | "cluster" | "infrastructure" | "built_in";

export interface Account {
  type: "account";
  kind: AccountKind;
  name: string;
  role: string;
  owner: string | null;
  criticality: Criticality;
  groups: string[];
  habits: string;
}

export interface Person extends Account {
  fullName: string;
  department: string;
  workstation: Host;
  home: Outsider;
  /** The hour, in UTC, at which a nine-hour working day begins. */
  startsAt: number;
}

/** A machine on the internet. */
export interface Outsider {
  type: "outsider";
  ip: string;
  domain: string;
  record: IpRecord;
}

/** The address that the VPN lends to a client. */
export interface Tunnel {
  type: "tunnel";
  ip: string;
}

export type Place = Host | Outsider | Tunnel;

export interface Process {
  type: "process";
  host: Host;
  user: Account;
  logonId: number;
  pid: number;
  guid: string;
  image: string;
  commandLine: string;
}

/** Where traffic comes from. Given a process, the host's own logs name it too. */
export type Origin = Process | Place;

export function placeOf(origin: Origin): Place {
  return origin.type === "process" ? origin.host : origin;
}

function builtIn(name: string): Account {
  return {
    type: "account",
    kind: "built_in",
    name,
    role: "Built in",
    owner: null,
    criticality: "low",
    groups: [],
    habits: "",
  };
}

export const SYSTEM = builtIn("SYSTEM");
export const ROOT = builtIn("root");
export const WWW_DATA = builtIn("www-data");
export const DEPLOY = builtIn("deploy");
