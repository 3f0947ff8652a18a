import { Registry } from "../../../support/registry.js";
import { type Role, roles } from "./roles.js";

export interface NetworkKind {
  readonly name: string;
  /** Hosts take these roles in random order, again and again. */
  hostRoles: Role[];
  /** Its flows, against those of an average network. */
  size: number;
}

function rolesOf(counts: Partial<Record<keyof typeof roles, number>>): Role[] {
  return Object.entries(counts).flatMap(([name, count]) =>
    Array<Role>(count).fill(roles[name as keyof typeof roles]),
  );
}

export const networkKinds = new Registry<NetworkKind>("kind of network", [
  {
    name: "office",
    size: 1.1,
    hostRoles: rolesOf({ workstation: 9, laptop: 2, device: 3, server: 3, monitor: 1, visitor: 3 }),
  },
  { name: "home", size: 0.6, hostRoles: rolesOf({ laptop: 3, device: 7 }) },
  {
    name: "rack",
    size: 0.9,
    hostRoles: rolesOf({
      server: 9,
      mailServer: 1,
      monitor: 1,
      scanner: 1,
      visitor: 12,
      uptimeService: 2,
    }),
  },
  {
    name: "campus",
    size: 1.4,
    hostRoles: rolesOf({
      laptop: 8,
      workstation: 4,
      device: 3,
      server: 3,
      mailServer: 1,
      scanner: 1,
      visitor: 7,
      uptimeService: 1,
    }),
  },
]);
