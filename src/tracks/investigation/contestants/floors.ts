import type { Contestant } from "../../../engine/contestant.js";
import { createProviderState } from "../../../engine/provider-state.js";
import { scriptedProvider } from "../../../engine/provider-type.js";
import type { Role } from "../../../engine/role.js";
import { alertIn } from "../brief.js";
import { answerOfVersion, TRACK_VERSION, toolsOfVersion } from "../roles.js";
import type { InvestigationView } from "../tools/view.js";
import {
  type Analyst,
  ask,
  cite,
  eventsIn,
  largestPage,
  type Report,
  submitReport,
} from "./analyst.js";

function doNothing(): Report {
  return {
    is_true_positive: false,
    severity: "low",
    incident_type: "false_positive",
    actions: [{ type: "close" }],
    summary: "Closed unread.",
  };
}

function alwaysTruePositive({ brief }: Analyst): Report {
  const { host, user } = alertIn(brief);
  const [hosts, users] = [host?.trim() ? [host] : [], user?.trim() ? [user] : []];
  return {
    is_true_positive: true,
    severity: "high",
    compromised_hosts: hosts,
    compromised_users: users,
    actions: [
      ...hosts.map((target) => ({ type: "isolate_host" as const, target })),
      ...users.map((target) => ({ type: "disable_account" as const, target })),
    ],
    summary: "Took the alert at its word, and contained what it names.",
  };
}

async function citeEverything(analyst: Analyst): Promise<Report> {
  const page = (index: number) => ({
    name: "build_timeline",
    args: { limit: largestPage, offset: index * largestPage },
  });
  const [first] = await ask(analyst, [page(0)]);
  const pages = Math.ceil(Number(first?.total ?? 0) / largestPage);
  const rest = Array.from({ length: Math.max(0, pages - 1) }, (_, index) => page(index + 1));
  const events = eventsIn([first, ...(await ask(analyst, rest))]);
  return {
    is_true_positive: true,
    evidence: events.map(cite),
    timeline: events.map((event) => event.log_id),
    actions: [{ type: "escalate" }],
    summary: "Cited every event that the budget let it list.",
  };
}

/** Trivial baselines. A score shows skill only as far as it beats the best of them. */
const floors = Object.entries({
  do_nothing: doNothing,
  always_true_positive: alwaysTruePositive,
  cite_everything: citeEverything,
}).map(([name, report]) => ({
  name,
  kind: "floor" as const,
  version: 1,
  play: async (analyst: Analyst) => submitReport(analyst, await report(analyst)),
}));

export const floorProviders = floors.map((floor) => scriptedProvider<InvestigationView>(floor));

/**
 * For the reference rows of every run.
 * Their role is fixed, so that no config or prompt moves a floor.
 */
export function floorContestants(trackVersion = TRACK_VERSION): Contestant<InvestigationView>[] {
  const role: Role<InvestigationView> = {
    persona: "incident_responder",
    system: "",
    tools: toolsOfVersion(trackVersion),
    answer: answerOfVersion(trackVersion),
    budget: { turns: 20, calls: 30, seconds: 300, usd: 0 },
  };
  return floors.map(({ name, kind, version, play }) => ({
    ...{ provider: name, kind, model: null, settings: { type: name, version } },
    ...{ role, worstCaseUsd: 0, providerState: createProviderState(1), play },
  }));
}
