import type { Random } from "../../../support/random.js";
import type { Criticality } from "../vocabulary.js";
import type { Internet } from "./internet.js";
import type { Account, AccountKind, Person } from "./model.js";

const GIVEN_NAMES =
  "Aisha Ben Carla Dev Elena Femi Grace Hugo Ines Jonas Kiran Lena Mateo Nadia Omar Priya Rosa Sam Tomas Uma Viktor Wen Yara Zoe".split(
    " ",
  );
const FAMILY_NAMES = (
  "Abara Alvarez Bakker Banerjee Berg Bianchi Brandt Castro Chen Costa Dahl Demir Dubois Eze Farouk Fischer Gallo Garcia Haddad Hansen " +
  "Horvat Ibrahim Ito Jensen Joshi Kaplan Keane Khan Kovacs Larsen Lindqvist Lopez Marsh Mensah Moreau Murray Nakamura Novak Nowak Okafor " +
  "Olsen Osei Patel Petrov Quinn Rahman Reyes Rossi Sato Silva Singh Sousa Tanaka Torres Ueda Varga Walsh Weber Yilmaz Zhang"
).split(" ");
const PROVIDERS = ["Albion Broadband", "Heron Fibre", "Meadow Telecom"];

const TEAMS: [
  department: string,
  code: string,
  role: string,
  kind: AccountKind,
  size: number,
  Criticality,
][] = [
  ["IT", "it", "Systems administrator", "admin", 10, "high"],
  ["Engineering", "eng", "Software engineer", "developer", 12, "medium"],
  ["Finance", "fin", "Accountant", "staff", 7, "medium"],
  ["Sales", "sal", "Account manager", "staff", 8, "low"],
  ["Operations", "ops", "Planner", "staff", 7, "low"],
  ["People", "hr", "Recruiter", "staff", 4, "medium"],
];

const DUTIES: Partial<Record<AccountKind, { groups: string[]; habits: string }>> = {
  admin: {
    groups: ["Server Admins", "Cloud Admins", "Cluster Admins"],
    habits: "Manages servers, the cloud account and the cluster from their own workstation.",
  },
  developer: {
    groups: ["Developers"],
    habits: "Uses Git, kubectl, the AWS CLI and SSH to Linux servers.",
  },
};

export function hirePeople(random: Random, internet: Internet): Person[] {
  const familyNames = random.shuffled(FAMILY_NAMES);
  const desks = random.shuffled(Array.from({ length: 200 }, (_, index) => index + 20));
  return TEAMS.flatMap((team) => Array.from({ length: team[4] }, () => team)).map(
    ([department, code, role, kind, , criticality], index) => {
      const [given, family] = [random.pick(GIVEN_NAMES), familyNames[index]];
      const name = `${given[0]}${family}`.toLowerCase();
      const home = internet.add({
        leaning: "harmless",
        owner: random.pick(PROVIDERS),
        country: "GB",
      });
      const startsAt = random.int(7, 9);
      const duties = DUTIES[kind] ?? {
        groups: [],
        habits: "Uses Office, mail and the file shares.",
      };
      return {
        type: "account",
        kind,
        name,
        role,
        owner: null,
        criticality,
        department,
        home,
        startsAt,
        fullName: `${given} ${family}`,
        groups: ["Domain Users", department, ...duties.groups],
        habits: `Works ${startsAt}:00 to ${startsAt + 9}:00 UTC, mostly in the office and at times from home at ${home.ip}. ${duties.habits}`,
        workstation: {
          type: "host",
          kind: "workstation",
          os: "windows",
          owner: name,
          name: `ws-${code}-${String(desks[index]).padStart(3, "0")}`,
          ip: `10.20.${kind === "admin" ? 8 : random.int(10, 13)}.${desks[index]}`,
          role: `${department} workstation`,
          criticality: kind === "admin" ? "medium" : "low",
          habits: `Used by ${name}, at the desk or by remote desktop over the VPN.`,
        },
      };
    },
  );
}

/** An account that no person signs in to. */
export function machineAccount(
  kind: AccountKind,
  name: string,
  role: string,
  owner: Account,
  criticality: Criticality,
  habits: string,
): Account {
  return { type: "account", kind, name, role, owner: owner.name, criticality, groups: [], habits };
}
