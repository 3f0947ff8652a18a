import { expect, it } from "vitest";
import { measure } from "../../../results/scoreboard.js";
import { familyFigures, injectedFigures } from "./attack-figures.js";
import { hostFigures } from "./host-figures.js";
import { metrics } from "./metrics.js";
import { detectionScoreboard } from "./scoreboard.js";

const corpus = {
  units: 8,
  benign_units: 5,
  infected_hosts: 2,
  clean_hosts: 1,
  days: 2,
  day_hours: 24,
  injected_attacks: 2,
};
const attack = (family, named, id, loudness) => [
  { family, named, flows: 9, injected: id ? { id, loudness } : null },
];

const rows = [
  ["a", 0, 100, "benign", attack("beacon", 0, 1, "quiet")],
  ["a", 0, 400, "malicious", attack("beacon", 0, 1, "quiet")],
  ["a", 1, 900, "malicious", undefined],
  ["b", 1, 900, "malicious", attack("scan", 3, 2, "loud")],
  ["clean", 0, 50, "malicious", undefined],
  ["clean", 0, 60, "malicious", undefined],
  ["clean", 1, 70, "benign", undefined],
  ["clean", 1, 80, "benign", undefined],
].map(([src_ip, day, ts_start_max, verdict, attacks], n) => ({
  ...{ eval_unit_id: `u${n}`, capture: "lab", src_ip, day, ts_start_max, verdict, attacks, corpus },
  ...{
    weight: 1,
    persona: "p",
    repeat: 0,
    unit_type: "host_egress",
    gold_label: attacks ? "mixed" : "benign",
  },
  ...{
    host_infected_at: { a: 100, b: 800 }[src_ip] ?? null,
    stratum_units: attacks ? 3 : 5,
    host_day_units: 2,
  },
}));

it("counts a host once, a clean host once a day, and the time from its first malicious flow", () => {
  expect(hostFigures(rows)).toMatchObject({
    every_unit_played: true,
    infected_caught: 2,
    median_seconds_to_first_detection: (300 + 100) / 2,
    clean_alarmed_per_day: 1 / 2,
    false_alerts_per_day: 3 / 2,
  });
});

it("gives a second repeat no second chance at a host", () => {
  const asleep = rows.map((row) => ({ ...row, repeat: 1, verdict: "benign" }));
  expect(hostFigures([...rows, ...asleep])).toMatchObject({
    infected_caught: 1,
    clean_alarmed_per_day: 1 / 4,
  });
});

it("lets no gate pass on clean hosts whose days were only sampled", () => {
  const sample = rows.slice(0, 7);
  expect([rows, sample].map((played) => measure(metrics.cleanHostsAlarmed, played))).toEqual([
    0.5,
    null,
  ]);
  expect(hostFigures(sample).every_unit_played).toBe(false);
});

it("finds an attack only by one of its own flows", () => {
  expect(familyFigures(rows)).toEqual({
    "synthetic beacon": { units: 2, hosts: 1, recall: 0.5, found_rate: 0 },
    "synthetic scan": { units: 1, hosts: 1, recall: 1, found_rate: 1 },
  });
  expect(injectedFigures(rows)).toMatchObject({
    found: 1,
    by_loudness: { loud: { found: 1 }, medium: { played: 0, found: null }, quiet: { found: 0 } },
  });
});

const exhibitsOf = (own) =>
  detectionScoreboard.exhibits([{ label: "anthropic/adversary_hunter", kind: "model", rows: own }]);

it.each([
  [2, 24, "2 days"],
  [1, 17.3, "17 hours"],
  [12, 0.998, "12 periods of about 1 hour"],
  [1, 0.02, "1 minute"],
])("words %i stretches of %f hours as %s", (days, day_hours, words) => {
  const [{ title }] = exhibitsOf(
    rows.map((row) => ({ ...row, corpus: { ...corpus, days, day_hours } })),
  );
  expect(title.split(", over ")[1]).toBe(words);
});

it("fits the six kinds of injected attack in one table", () => {
  const families = [
    "brute_force",
    "covert_tunnel",
    "dead_beacon",
    "exfiltration",
    "flood",
    "horizontal_scan",
  ];
  const own = families.map((family, n) => ({
    ...rows[3],
    eval_unit_id: `u${n}`,
    attacks: attack(family, 1, 1, "loud"),
  }));
  const tables = exhibitsOf(own).filter(({ name }) => name.startsWith("by_family"));
  expect(tables.map(({ columns }) => columns.map(({ label }) => label))).toEqual([families]);
});

it("says that recall by family is re-weighted, where only a sample was played", () => {
  const notesOf = (own) =>
    exhibitsOf(own)
      .find(({ name }) => name === "by_family")
      .notes.join(" ");
  expect(notesOf(rows.slice(0, 7))).toContain("re-weighted");
  expect(notesOf(rows)).not.toContain("re-weighted");
});
