import type { Call } from "../../../engine/journal/events.js";
import { unique } from "../../../support/collections.js";
import type { JsonObject } from "../../../support/json.js";
import type { Alert } from "../episode.js";
import {
  type Analyst,
  ask,
  eventsIn,
  inTimeOrder,
  largestPage,
  lookAtAlert,
  period,
  type Seen,
} from "./analyst.js";

/** Where the alerted step came from, as far back as logons and addresses lead. */
export interface Trail {
  /** The events that read most like the alert. */
  anchors: Seen[];
  /** The events by which it led from one place to the next, latest first. */
  links: Seen[];
  hosts: string[];
  /** What is known of each outside address on it. */
  outsiders: JsonObject[];
  /** All that was seen on the way, in time order. */
  events: Seen[];
}

const mostHops = 4;
const minutesBack = 300;
const minutesOn = 100;
const remoteLogon = /LogonType=(3|10)\b|Accepted (password|publickey)/;
const callerAddress =
  /(?:ipAddress|sourceIP\w*|srcip)=([\d.]{7,})|(?:from |\/|Zeek http )([\d.]{7,})[: ]/i;

function callerOf(event: Seen | undefined): string | undefined {
  const [, named, bare] = callerAddress.exec(event?.message ?? "") ?? [];
  return named ?? bare;
}

export function isBefore(event: Seen, moment: string | null): boolean {
  return moment === null || event.timestamp === null || event.timestamp <= moment;
}

export async function followTrail(analyst: Analyst, alert: Alert): Promise<Trail> {
  const trail: Trail = { anchors: [], links: [], hosts: [], outsiders: [], events: [] };
  const day = { ...period(alert.timestamp, -minutesBack, minutesOn), limit: largestPage };
  async function look(...calls: Call[]): Promise<Seen[]> {
    const found = inTimeOrder(eventsIn(await ask(analyst, calls)));
    const byId = new Map([...trail.events, ...found].map((one) => [one.log_id, one]));
    trail.events = inTimeOrder([...byId.values()]);
    return found;
  }
  /**
   * Lists what a host did, and gives the last remote logon to it in the two hours before a moment.
   */
  async function visit(host: string, moment: string | null): Promise<Seen | undefined> {
    trail.hosts.push(host);
    const events = await look({ name: "build_timeline", args: { host, ...day } });
    const since = String(period(moment, -120, 0).from ?? "");
    const isRecent = (event: Seen) => isBefore(event, moment) && (event.timestamp ?? "") >= since;
    return events.findLast((event) => isRecent(event) && remoteLogon.test(event.message));
  }

  await look(lookAtAlert(alert));
  const anchors = eventsIn(await ask(analyst, [searchForAlert(alert)]));
  const logon = alert.host ? await visit(alert.host, alert.timestamp) : undefined;
  let link = callerOf(anchors[0]) ? anchors[0] : logon;
  for (let hop = 0; link && hop < mostHops; hop++) {
    const [ip, moment]: [string | undefined, string | null] = [callerOf(link), link.timestamp];
    trail.links.push(link);
    const [known] = ip ? await ask(analyst, [{ name: "enrich_ip", args: { ip } }]) : [];
    if (!known || trail.hosts.includes(String(known.host))) break;
    if (typeof known.host === "string") {
      link = await visit(known.host, moment);
      continue;
    }
    const mentions = await look({
      name: "search_logs",
      args: { query: `"${ip}"`, ...day, limit: 40 },
    });
    if (!known.internal) trail.outsiders.push(known);
    // An internal address that no host has is from the VPN, whose log names the client's own
    // address.
    const namesClient = (event: Seen) => /vpn/i.test(event.message) && callerOf(event) !== ip;
    link = known.internal ? mentions.find(namesClient) : undefined;
  }
  if (alert.user) await look({ name: "build_timeline", args: { user: alert.user, ...day } });
  return { ...trail, anchors, hosts: unique(trail.hosts) };
}

function searchForAlert({ title, description, host, user, timestamp }: Alert): Call {
  const querySyntax = /[^\w.\\/-]+|\b(AND|OR|NOT)\b/g;
  const query = `${title} ${description}`.replace(querySyntax, " ").slice(0, 1000);
  const subject: JsonObject = user ? { user } : host ? { host } : {};
  return {
    name: "search_logs",
    args: { query, ...subject, ...period(timestamp, -10, 0), limit: 5 },
  };
}
