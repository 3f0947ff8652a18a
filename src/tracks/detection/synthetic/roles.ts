/** A kind of host. */
export interface Role {
  /** The chance that such a host has each behaviour. */
  behaviours: Record<string, number>;
  /** The chance that it runs Windows. */
  windows: number;
  /** How likely it is to attack, against the average host. */
  risk: number;
  /** It lives on the internet, and only its flows into the network are seen. */
  outside?: boolean;
  /** It comes and goes, and so is active for only a part of the capture. */
  roams?: boolean;
}

export const roles = {
  workstation: {
    risk: 0.7,
    windows: 0.7,
    roams: true,
    behaviours: {
      browsing: 1,
      time_sync: 0.4,
      updates: 0.3,
      cloud_sync: 0.35,
      telemetry: 0.5,
      push: 0.4,
      mail: 0.4,
      file_share: 0.5,
      remote_shell: 0.25,
      discovery: 0.3,
      streaming: 0.2,
      dead_server: 0.1,
      backup: 0.1,
    },
  },
  laptop: {
    risk: 0.7,
    windows: 0.4,
    roams: true,
    behaviours: {
      browsing: 1,
      updates: 0.2,
      cloud_sync: 0.25,
      telemetry: 0.3,
      push: 0.7,
      mail: 0.2,
      discovery: 0.4,
      streaming: 0.4,
      peer_to_peer: 0.25,
      keep_alive: 0.15,
      dead_server: 0.1,
    },
  },
  device: {
    risk: 1.5,
    windows: 0,
    behaviours: {
      name_lookups: 1,
      time_sync: 0.7,
      telemetry: 0.8,
      keep_alive: 0.3,
      push: 0.5,
      discovery: 0.4,
      updates: 0.2,
      cloud_sync: 0.15,
      dead_server: 0.2,
    },
  },
  server: {
    risk: 1.4,
    windows: 0.25,
    behaviours: {
      name_lookups: 1,
      time_sync: 0.7,
      telemetry: 0.5,
      database: 0.6,
      backup: 0.5,
      updates: 0.4,
      remote_shell: 0.3,
      file_share: 0.2,
      dead_server: 0.2,
    },
  },
  mailServer: {
    risk: 0.7,
    windows: 0.2,
    behaviours: { name_lookups: 1, time_sync: 1, mail_relay: 1, backup: 0.3 },
  },
  monitor: {
    risk: 0.7,
    windows: 0.1,
    behaviours: { name_lookups: 0.6, time_sync: 0.6, monitoring: 1, inventory_scan: 0.3 },
  },
  scanner: {
    risk: 0.7,
    windows: 0.2,
    behaviours: { name_lookups: 0.6, updates: 0.5, inventory_scan: 1 },
  },
  visitor: { risk: 0.6, windows: 0.5, outside: true, behaviours: { visit: 1 } },
  uptimeService: { risk: 0, windows: 0, outside: true, behaviours: { uptime_check: 1 } },
} satisfies Record<string, Role>;
