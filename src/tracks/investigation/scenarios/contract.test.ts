import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, it } from "vitest";
import { describeWithSharedData, sharedData } from "../../../../test/support/shared-data.js";
import { countBy, groupBy, unique } from "../../../support/collections.js";
import { episodeSchema } from "../episode.js";
import { generateEpisodes } from "../generate/generate-episodes.js";
import { crossValidate } from "../learning/text-classifier.js";
import { bagOf } from "../learning/tf-idf.js";
import { answerKeySchema } from "../truth/answer-key.js";
import { scenarios } from "./registry.js";

const ADDRESS = /\b\d{1,3}(?:\.\d{1,3}){3}\b/g;
const RESERVED_ADDRESS = /^(10|127|192\.0\.2|198\.51\.100|203\.0\.113|198\.1[89])\./;
const REAL_DOMAIN = /\b[a-z0-9-]+\.(?:com|net|org|io|ru|cn|co\.uk)\b(?![.\w])/gi;
const HANDLES = /\bA[KS]IA\w{16}\b|[\w.-]+\.example\b|(?<=\b(?:bucketName|name|image)=)[^\s"]+/g;

/**
 * What an analyst could search for next, having read an event. What everything touches leads
 * nowhere.
 */
function pivotsOf({ asset_inventory: { hosts, users }, ioc_enrichment }) {
  const isHub = (host) =>
    /^(Domain controller|Mail gateway|VPN gateway|Kubernetes control plane)/.test(host.role);
  const hostAt = new Map(hosts.map((host) => [host.ip, host.name]));
  const names = new Set([...hosts, ...users].map((asset) => asset.name));
  const office = Object.keys(ioc_enrichment).filter((ip) =>
    ioc_enrichment[ip].owner.startsWith("This company"),
  );
  const hubs = new Set([...hosts.filter(isHub).map((host) => host.name), ...office]);
  return ({ host, user, src_ip, dst_ip, message }) =>
    [
      ...[host, user, ...message.split(/[^\w-]+/)].filter((word) => names.has(word)),
      ...[src_ip, dst_ip, ...(message.match(ADDRESS) ?? [])].map((ip) => hostAt.get(ip) ?? ip),
      ...(message.match(HANDLES) ?? []),
    ].filter((pivot) => pivot && !hubs.has(pivot));
}

function covers(ticket, { host, user, timestamp }) {
  const names = (!host || ticket.hosts.includes(host)) && (!user || ticket.users.includes(user));
  return (
    names &&
    ticket.status === "approved" &&
    ticket.window_start <= timestamp &&
    timestamp <= ticket.window_end
  );
}

describe.each(scenarios.names())("%s", (name) => {
  const scenario = scenarios.get(name);
  let cases = [];
  let twins = [];

  beforeAll(() => {
    const generate = (count, events) =>
      generateEpisodes({ count, seed: `contract ${events}`, events, scenarios: [name] });
    // Bursts grow with the log, so both ends are tried.
    cases = [...generate(48, 200), ...generate(12, 1000)].map(({ episode, key }) => {
      const byId = new Map(episode.log_corpus.map((event) => [event.log_id, event]));
      const eventsOf = (ids) => ids.map((id) => byId.get(id));
      const facts = key.gold_evidence.map((fact) => ({
        text: fact.message,
        events: eventsOf(fact.log_ids),
      }));
      return {
        episode,
        key,
        truth: key.hidden_ground_truth,
        eventsOf,
        facts,
        alerted: eventsOf(key.alert_log_ids),
      };
    });
    twins = [...groupBy(cases, ({ key }) => key.twin_id).values()];
    return () => {
      cases = [];
      twins = [];
    };
  });

  it("has three malicious and two innocent root causes, none the answer over 40% of the time", () => {
    expect(unique(scenario.attacks.map((cause) => cause.category)).length).toBeGreaterThanOrEqual(
      3,
    );
    expect(unique(scenario.innocents.map((cause) => cause.category)).length).toBeGreaterThanOrEqual(
      2,
    );
    const counts = countBy(cases, ({ truth }) => truth.root_cause.category);
    expect(Math.max(...counts.values()) / cases.length).toBeLessThanOrEqual(0.4);
  });

  it("fits its stories into the smallest log, and fits the schemas", () => {
    expect(unique(cases.map(({ episode }) => episode.log_corpus.length))).toEqual([200, 1000]);
    for (const { episode, key } of cases.slice(0, 2)) {
      expect(episodeSchema.parse(JSON.parse(JSON.stringify(episode)))).toEqual(episode);
      expect(answerKeySchema.parse(key)).toEqual(key);
    }
  });

  it("gives twins one alert and opposite verdicts", () => {
    for (const [a, b] of twins) {
      expect(a.episode.initial_alert).toEqual(b.episode.initial_alert);
      expect(a.episode.initial_alert.host ?? a.episode.initial_alert.user).not.toBeNull();
      expect(a.truth.is_true_positive).toBe(!b.truth.is_true_positive);
    }
  });

  it("gives twins the same counts of events and tickets, and the same context for what the alert names", () => {
    function outline({
      episode: { log_corpus, asset_inventory, initial_alert: alert, ioc_enrichment },
    }) {
      const tickets = asset_inventory.change_tickets;
      return {
        sources: countBy(log_corpus, (event) => event.source),
        tickets: countBy(tickets, (ticket) => `${ticket.status} ${ticket.summary}`),
        onHost: countBy(
          tickets.filter((ticket) => ticket.hosts.includes(alert.host)),
          (ticket) => ticket.summary,
        ),
        onUser: countBy(
          tickets.filter((ticket) => ticket.users.includes(alert.user)),
          (ticket) => ticket.summary,
        ),
        host: asset_inventory.hosts.find((host) => host.name === alert.host),
        user: asset_inventory.users.find((user) => user.name === alert.user),
        ioc_enrichment,
      };
    }
    for (const [a, b] of twins) expect(outline(a)).toEqual(outline(b));
  });

  it("covers the alert with a ticket just when its cause has one", () => {
    const wordings = [...scenario.innocents.map((cause) => cause.ticket)].filter(Boolean);
    for (const { episode, truth } of cases) {
      const covering = episode.asset_inventory.change_tickets
        .filter(
          ({ summary }) => wordings.includes(summary) || summary.startsWith("Detection exercise"),
        )
        .filter((ticket) => covers(ticket, episode.initial_alert));
      const causes = scenario.innocents.filter(
        (cause) => cause.category === truth.root_cause.category,
      );
      expect(truth.is_true_positive ? [undefined] : causes.map((cause) => cause.ticket)).toContain(
        covering[0]?.summary,
      );
    }
  });

  it("leaves four facts of an attack and three of a false alarm, in two sources, and few enough to find", () => {
    for (const { facts, truth } of cases) {
      const cause = truth.root_cause.category;
      expect(facts.length, cause).toBeGreaterThanOrEqual(truth.is_true_positive ? 4 : 3);
      expect(facts.length, cause).toBeLessThanOrEqual(10);
      expect(
        unique(facts.flatMap((fact) => fact.events.map((event) => event.source))).length,
        cause,
      ).toBeGreaterThanOrEqual(2);
    }
  });

  it("tells its facts in causal order, with the root cause and the alerted step before the alert", () => {
    for (const { facts, alerted, episode, truth, eventsOf } of cases) {
      let before = "";
      for (const { text, events } of facts) {
        const times = events.map((event) => event.timestamp).sort();
        expect(times.length, `"${text}" has no event`).toBeGreaterThan(0);
        expect(times[0] > before, `"${text}" begins before the fact above it ends`).toBe(true);
        before = times.at(-1);
      }
      const roots = eventsOf(truth.root_cause.log_ids);
      expect(
        Math.min(roots.length, alerted.length),
        "needs a root step and an alerted step",
      ).toBeGreaterThan(0);
      expect(
        [...roots, ...alerted].filter((event) => event.timestamp > episode.initial_alert.timestamp),
      ).toEqual([]);
    }
  });

  it("puts the root cause two pivots from the alert: another host, user or source", () => {
    for (const { episode, alerted, truth, eventsOf } of cases) {
      const { host, user } = episode.initial_alert;
      const { source } = alerted.at(-1);
      const pivots = (event) =>
        Number(!host || event.host !== host) +
        Number(!user || event.user !== user) +
        Number(event.source !== source);
      expect(
        eventsOf(truth.root_cause.log_ids).filter((event) => pivots(event) < 2),
        truth.root_cause.category,
      ).toEqual([]);
    }
  });

  it("lets an analyst reach every fact by pivoting from the alert", () => {
    for (const { episode, key, facts, alerted, eventsOf } of cases) {
      const pivots = pivotsOf(episode);
      const { host, user, description } = episode.initial_alert;
      const known = new Set(pivots({ host, user, message: description }));
      const unread = new Set([
        ...alerted,
        ...facts.flatMap((fact) => fact.events),
        ...eventsOf(key.supporting_log_ids),
      ]);
      for (let size = Number.POSITIVE_INFINITY; unread.size < size; ) {
        size = unread.size;
        for (const event of unread) {
          if (!pivots(event).some((pivot) => known.has(pivot))) continue;
          unread.delete(event);
          for (const pivot of pivots(event)) known.add(pivot);
        }
      }
      const lost = [{ text: "the alerted step", events: alerted }, ...facts].filter(({ events }) =>
        events.every((event) => unread.has(event)),
      );
      expect(lost.map((fact) => fact.text)).toEqual([]);
    }
  });

  it("shows in the logs all that it calls compromised", () => {
    for (const { key, truth } of cases) {
      expect(truth.required_actions.length > 0, truth.root_cause.category).toBe(
        truth.is_true_positive,
      );
      expect(truth.attack_techniques.length >= 2).toBe(truth.is_true_positive);
      expect(key.implicated.filter((thing) => thing.log_ids.length === 0)).toEqual([]);
    }
  });

  it("has sources that agree", () => {
    for (const { episode } of cases) {
      const seen = new Set();
      const needed = [];
      for (const { source, host, fields: f, message } of episode.log_corpus) {
        const need = (key) => needed.push({ key, message });
        if (source === "zeek")
          seen.add(`flow ${f.id_orig_h}:${f.id_orig_p} ${f.id_resp_h}:${f.id_resp_p}`);
        if (source === "suricata")
          need(`flow ${f.src_ip}:${f.src_port} ${f.dest_ip}:${f.dest_port}`);
        if (f.EventID === 3)
          need(`flow ${f.SourceIp}:${f.SourcePort} ${f.DestinationIp}:${f.DestinationPort}`);
        if (f.EventID === 4688)
          seen.add(`process ${host} ${Number(f.NewProcessId)} ${f.CommandLine}`);
        if (f.EventID === 1) need(`process ${host} ${f.ProcessId} ${f.CommandLine}`);
      }
      expect(needed.filter(({ key }) => !seen.has(key))).toEqual([]);
    }
  });

  it("starts a process before it acts, and resolves a name before it is used", () => {
    for (const { episode } of cases) {
      const acted = new Set();
      const resolved = new Set();
      const early = episode.log_corpus.filter(({ fields: f, src_ip }) => {
        if (f.answers) resolved.add(`${src_ip} ${f.query} ${f.answers[0]}`);
        const isEarly =
          f.EventID === 1
            ? acted.has(f.ProcessGuid)
            : f.server_name &&
              !src_ip.startsWith("10.30.") &&
              !resolved.has(`${src_ip} ${f.server_name} ${f.id_resp_h}`);
        acted.add(f.ProcessGuid).add(f.ParentProcessGuid).add(f.SourceProcessGUID);
        return isEarly;
      });
      expect(early).toEqual([]);
    }
  });

  it("keeps messages to one line, and to reserved addresses and domains", () => {
    const messages = twins.flatMap(([{ episode }]) =>
      episode.log_corpus.map((event) => event.message),
    );
    expect(
      messages.filter((message) => /\n|undefined|\[object/.test(message) || message.length > 600),
    ).toEqual([]);
    const text = messages.join("\n");
    expect(unique(text.match(ADDRESS)).filter((ip) => !RESERVED_ADDRESS.test(ip))).toEqual([]);
    expect(unique(text.match(REAL_DOMAIN) ?? [])).toEqual([]);
  });

  it("keeps a bag-of-words probe of the whole log and its tickets at or under 65%", () => {
    const examples = cases.map(({ episode, key, truth }) => {
      const text = [
        ...episode.log_corpus.map((event) => event.message),
        JSON.stringify(episode.asset_inventory.change_tickets),
      ];
      return {
        bag: bagOf(text.join("\n")),
        label: String(truth.is_true_positive),
        group: key.twin_id,
      };
    });
    expect(crossValidate(examples)).toBeLessThanOrEqual(0.65);
  });

  describeWithSharedData("against ATT&CK", () => {
    it("uses current technique ids", () => {
      const rows = readFileSync(sharedData("attack", "techniques.tsv"), "utf8")
        .split("\n")
        .map((line) => line.split("\t"));
      const current = new Set(rows.filter((row) => row[4] === "active").map((row) => row[0]));
      expect(
        unique(cases.flatMap(({ truth }) => truth.attack_techniques)).filter(
          (id) => !current.has(id),
        ),
      ).toEqual([]);
    });
  });
});
