import { html } from "hono/html";
import { counted, grouped } from "../../support/text.js";
import { descriptionOf, sectionTitles, shownColumns } from "../leaderboard/cells.js";
import type { Leaderboard, LeaderboardEntry } from "../leaderboard/leaderboard.js";
import { lostSpendMark } from "../reliability/sentences.js";
import { exhibitPanel, money, nameOf } from "./cells.js";
import type { Markup } from "./draw.js";
import { drawList, drawPanel } from "./draw.js";
import type { Cell, PanelRow } from "./question.js";
import { withoutDuplicateCeilings } from "./table-display.js";

function titleOf({ track }: Leaderboard): string {
  return `${track.charAt(0).toUpperCase()}${track.slice(1)}`;
}

export function anchorOf({ track, dataset_hash }: Leaderboard): string {
  return `${track}-${dataset_hash}`;
}

/** A link to each table, by its track, and its data set where that alone tells them apart. */
export function linksTo(boards: readonly Leaderboard[]): [id: string, text: string][] {
  return boards.map((board) => {
    const isAlone = boards.filter(({ track }) => track === board.track).length === 1;
    const suffix = isAlone ? "" : ` ${board.dataset_hash.slice(0, 6)}`;
    return [anchorOf(board), titleOf(board) + suffix];
  });
}

export function drawHeading(board: Leaderboard): Markup {
  const { case_count, positive_case_count, case_noun, clusters, dataset_hash } = board;
  const clusterCount = counted(clusters.count, clusters.name);
  const from = clusters.name === case_noun ? "" : `, from ${clusterCount}`;
  const positives = `${grouped(positive_case_count)} of them positive`;
  const cases = `${counted(case_count, case_noun)}, ${positives}${from}`;
  const intervals = `Ranges are 95% intervals by ${clusters.name}; ~ marks a rough one.`;
  return html`<h1>${titleOf(board)}</h1>
<p class="soft">Data set ${dataset_hash}${case_count > 0 ? `: ${cases}. ${intervals}` : "."}</p>
${drawList("caveats", board.caveats)}`;
}

/** The ranking, and those of the track's tables that aren't in `shownElsewhere`. */
export function drawBoard(board: Leaderboard, shownElsewhere: readonly string[] = []): Markup[] {
  const columns = shownColumns(board, " to ");
  function rowOf(entry: LeaderboardEntry): PanelRow {
    const cells = columns.map(({ cell }): Cell => {
      const [text, detail] = cell(entry);
      return { text, detail };
    });
    // The cost follows the scores, and is written as in the rest of a report.
    cells[board.columns.length] = {
      text: money(entry.cost_per_case_usd),
      detail: lostSpendMark(entry.reliability),
    };
    const [first] = cells;
    const { value = null, low = null, high = null } = entry.scores[board.ranked_by ?? ""] ?? {};
    const tone = board.columns[0]?.better === "lower" ? "bad" : "good";
    if (first && value !== null) first.bar = { value, low, high, tone };
    const section = entry.section === "floor" ? "" : sectionTitles[entry.section].toLowerCase();
    return {
      label: nameOf(entry),
      tag: [section, descriptionOf(entry, board.case_noun).join(", ")].filter(Boolean).join(": "),
      lead: String(entry.rank ?? ""),
      isReference: entry.section !== "ranked",
      cells,
    };
  }
  const footer = {
    label: `Effective ${board.clusters.name}s`,
    tag: "",
    isReference: true,
    cells: columns.map(({ footer: text }) => ({ text })),
  };
  const rows = withoutDuplicateCeilings(board.entries).map(rowOf);
  const ranking = {
    columns: columns.map(({ heading }) => heading),
    rows: board.case_count > 0 ? [...rows, footer] : rows,
    notes: board.notes,
  };
  const exhibits = board.exhibits.filter(({ name }) => !shownElsewhere.includes(name));
  const panels = exhibits.map((exhibit) => exhibitPanel(exhibit, board.entries));
  return [ranking, ...panels].map(drawPanel);
}
