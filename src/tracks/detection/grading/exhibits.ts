import type { Exhibit, Exhibitor } from "../../../results/exhibit.js";
import { about, pageWidth } from "../../../results/wording.js";
import { round, sum } from "../../../support/numbers.js";
import { counted, shorten } from "../../../support/text.js";
import { loudnesses } from "../label-names.js";
import { familyFigures, injectedFigures, unnamedFamily } from "./attack-figures.js";
import { isWholeCorpus } from "./hits.js";
import { type HostFigures, hostFigures, isShortDay } from "./host-figures.js";
import type { DetectionRow } from "./row.js";

type Exhibitors = readonly Exhibitor<DetectionRow>[];
type Column = Exhibit["columns"][number];

const familiesShown = 12;

const count = (name: string, label: string): Column => ({ name, label, shown_as: "count" });
const tenths = (value: number | null | undefined, unit = 1): number | null =>
  value === null || value === undefined ? null : round(value / unit, value / unit < 1 ? 2 : 1);

/** What the leaderboard's rates by unit leave out: hosts, days and kinds of attack. All share the same units. */
export function detectionExhibits(exhibitors: Exhibitors): Exhibit[] {
  const notFloors = exhibitors.filter(({ kind }) => kind !== "floor");
  const players = notFloors.length > 0 ? notFloors : exhibitors;
  return [...hostTable(exhibitors), ...injectedTable(players), ...familyTables(players)];
}

function hostTable(exhibitors: Exhibitors): Exhibit[] {
  const entries = exhibitors.map(({ label, rows }) => ({ label, figures: hostFigures(rows) }));
  const shared = entries[0]?.figures;
  if (!shared) return [];
  const { infected, infected_played, clean, clean_played, every_unit_played } = shared;
  const isInjected = Boolean(exhibitors[0]?.rows[0]?.corpus.injected_attacks);
  const [least, most] = every_unit_played ? ["", ""] : ["≥ ", "≤ "];
  const misses = [
    count("infected_caught", `${least}Hosts caught, of ${infected_played}`),
    count("minutes_to_first_detection", `${most}Minutes to detect`),
  ];
  const alarms = [
    count("clean_alarmed_per_day", `${least}Clean hosts alarmed a day`),
    count("false_alerts_per_day", "False alerts a day"),
  ];
  const hosts = (all: number, played: number, kind: string): string =>
    `${counted(all, `${kind} host`)}${played < all ? ` (${about(played)} played)` : ""}`;
  return [
    {
      name: "by_host",
      title: `By host and day: ${hosts(infected, infected_played, "infected")} and ${hosts(clean, clean_played, "clean")}, over ${timeWatched(shared)}`,
      columns: infected_played > 0 ? [...misses, ...alarms] : alarms,
      rows: entries.map(({ label, figures }) => ({
        label,
        values: {
          infected_caught: tenths(figures?.infected_caught),
          minutes_to_first_detection: tenths(figures?.median_seconds_to_first_detection, 60),
          clean_alarmed_per_day: tenths(figures?.clean_alarmed_per_day),
          false_alerts_per_day: tenths(figures?.false_alerts_per_day),
        },
      })),
      notes: [...(isInjected ? ["Hosts with a synthetic attack count as infected."] : []), ...hostNotes(shared)],
    },
  ];
}

function timeWatched({ days, day_hours }: HostFigures): string {
  if (!isShortDay({ day_hours })) return counted(days, "day");
  const length =
    day_hours < 59.5 / 60
      ? counted(Math.max(1, Math.round(day_hours * 60)), "minute")
      : counted(Number(about(day_hours)), "hour");
  return days === 1 ? length : `${counted(days, "period")} of about ${length}`;
}

function hostNotes(figures: HostFigures): string[] {
  const sample =
    "Only a sample of the units was played, so the columns marked ≥ or ≤ are bounds, and false alerts are re-weighted " +
    "to the whole corpus. --mode all measures them.";
  const short = "Captures shorter than a day count as one and are not scaled up: a whole day would raise more alarms.";
  return [...(figures.every_unit_played ? [] : [sample]), ...(isShortDay(figures) ? [short] : [])];
}

function injectedTable(players: Exhibitors): Exhibit[] {
  const entries = players.map(({ label, rows }) => ({ label, figures: injectedFigures(rows) }));
  const shared = entries[0]?.figures;
  if (!shared || shared.played === 0) return [];
  const sample = `Only a sample of the units was played, which reached ${shared.played} of the ${shared.injected} attacks: --mode all may find more.`;
  return [
    {
      name: "injected_attacks",
      title:
        "Injected attacks found (synthetic): called malicious, with a flow of the attack named, in any of its units",
      columns: [
        count("all", `All, of ${shared.played}`),
        ...loudnesses.map((level) => count(level, `${level}, of ${shared.by_loudness[level].played}`)),
      ],
      rows: entries.map(({ label, figures }) => ({
        label,
        values: {
          all: tenths(figures?.found),
          ...Object.fromEntries(loudnesses.map((level) => [level, tenths(figures?.by_loudness[level].found)])),
        },
      })),
      notes: isWholeCorpus(players[0]?.rows ?? []) ? [] : [sample],
    },
  ];
}

/** As many tables as it takes to fit the page. */
function familyTables(players: Exhibitors): Exhibit[] {
  const entries = players.map(({ label, rows }) => ({ label, figures: familyFigures(rows) }));
  const families = Object.entries(entries[0]?.figures ?? {}).sort(([, a], [, b]) => b.units - a.units);
  if (families.every(([name]) => name === unnamedFamily)) return [];
  const allSynthetic = families.every(([name]) => name.startsWith("synthetic "));
  const nameOf = (name: string): string => shorten(allSynthetic ? name.replace("synthetic ", "") : name, 32);
  const shown = families.slice(0, familiesShown);
  const room = pageWidth - Math.max("Contestant".length, ...entries.map(({ label }) => label.length));
  // A column is as wide as its heading or its rate, and two spaces.
  const widthOf = (columns: Column[]): number => sum(columns.map(({ label }) => Math.max(label.length, 5) + 2));
  const parts: Column[][] = [];
  for (const [name] of shown) {
    const column: Column = { name, label: nameOf(name), shown_as: "rate" };
    const last = parts.at(-1);
    if (last && widthOf([...last, column]) <= room) last.push(column);
    else parts.push([column]);
  }
  const title = `Recall by ${allSynthetic ? "synthetic " : ""}attack family`;
  const sizes = shown.map(([name, { units }]) => `${nameOf(name)} ${about(units)}`).join(", ");
  const rarer = families.length - shown.length;
  const note = `Units of each: ${sizes}.${rarer > 0 ? ` summary.json has ${counted(rarer, "rarer family", "rarer families")}.` : ""}`;
  const sample =
    "Only a sample of the units was played, so each share is re-weighted to the whole corpus: a unit weighs as many " +
    "as it stands for in its stratum.";
  const notes = isWholeCorpus(players[0]?.rows ?? []) ? [note] : [note, sample];
  return parts.map((columns, part) => ({
    name: part === 0 ? "by_family" : `by_family_${part + 1}`,
    title: part === 0 ? `${title}: the share of its units in which it was found` : `${title}, continued`,
    columns,
    rows: entries.map(({ label, figures }) => ({
      label,
      values: Object.fromEntries(columns.map(({ name }) => [name, figures[name]?.found_rate ?? null])),
    })),
    notes: part === parts.length - 1 ? notes : [],
  }));
}
