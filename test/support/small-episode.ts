import { loadCatalogue } from "../../src/attack/catalogue.js";
import { episodeSchema } from "../../src/tracks/investigation/episode.js";
import { investigationTools } from "../../src/tracks/investigation/tools/registry.js";
import { createView } from "../../src/tracks/investigation/tools/view.js";

const events = [
  {
    source: "sysmon",
    host: "ws-1",
    user: "ann",
    message: "Process created: C:\\Windows\\System32\\rundll32.exe comsvcs.dll MiniDump",
    fields: { EventID: 1, User: "CORP\\ann", Hashes: { SHA1: "abc123" } },
  },
  {
    source: "zeek",
    host: "ws-1",
    src_ip: "10.0.0.5",
    dst_ip: "203.0.113.9",
    message: "Connection to port 443",
  },
  {
    source: "zeek",
    host: "ws-10",
    src_ip: "10.0.0.50",
    dst_ip: "10.0.0.5",
    message: "Connection to port 445",
  },
  {
    source: "windows",
    host: "DC-1.corp.example",
    user: "CORP\\Bob",
    message: "Logon failed",
    fields: { EventID: 4625 },
  },
  {
    source: "windows",
    host: "dc-1",
    user: "ann",
    message: "Failed to renew the logon ticket",
    fields: { EventID: 4770 },
  },
  {
    source: "cloudtrail",
    user: "svc_deploy",
    message: "CreateAccessKey",
    fields: {
      userIdentity: { arn: "arn:aws:iam::1:user/svc_deploy" },
      resources: [{ name: "Café-Übersicht" }],
    },
  },
];

/** Six events, `e1` to `e6`, a minute apart from 09:01, unless others are given. */
export function smallEpisode(corpus = events) {
  return episodeSchema.parse({
    episode_id: "small",
    available_tools: [],
    initial_alert: { title: "A memory dump", host: "ws-1" },
    log_corpus: corpus.map((event, i) => ({
      log_id: `e${i + 1}`,
      timestamp: new Date(Date.UTC(2025, 2, 4, 9, i + 1, 0, 250)).toISOString(),
      source: "linux",
      ...event,
    })),
    asset_inventory: {
      hosts: [
        { name: "ws-1", ip: "10.0.0.5", owner: "ann", criticality: "low" },
        { name: "dc-1", criticality: "critical" },
      ],
      users: [{ name: "ann", full_name: "Ann Example", role: "accountant" }],
      change_tickets: [
        { ticket_id: "CHG1", summary: "Patch", hosts: ["WS-1"], users: ["bob"] },
        { ticket_id: "CHG2", summary: "Restart", hosts: ["ws-10"], users: ["ann"] },
      ],
    },
    ioc_enrichment: { "203.0.113.9": { owner: "Example Hosting", reputation: "suspicious" } },
  });
}

/** Calls tools on an episode, with arguments checked as an attempt checks them. */
export function toolsOn(episode, catalogue = loadCatalogue()) {
  const view = createView(episode, catalogue);
  return (name, args) => {
    const tool = investigationTools.get(name);
    return tool.run(tool.input.parse(args), view);
  };
}
