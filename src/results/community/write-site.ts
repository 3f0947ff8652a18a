import { join } from "node:path";
import { html } from "hono/html";
import { markdownBullets, markdownTable } from "../../support/escape.js";
import { writeWhole } from "../../support/files.js";
import { textTable } from "../../support/text-table.js";
import type { Leaderboard } from "../leaderboard/leaderboard.js";
import { type CsvColumn, renderCsv, renderLeaderboard } from "../leaderboard/render.js";
import type { Markup } from "../report/draw.js";
import { drawList, drawPage, drawPanel, drawTextTable } from "../report/draw.js";
import { anchorOf, drawBoard, drawHeading, linksTo } from "../report/draw-board.js";
import type { Panel } from "../report/question.js";
import { page } from "../wording.js";
import type { Refusal, Source, Status } from "./sources.js";

interface Submission extends Pick<Source, "name" | "status" | "notes"> {
  run_id: string;
}

/** A leaderboard for each track and data set among some runs and bundles. */
export interface Community {
  format_version: 1;
  tables: (Leaderboard & { submissions: Submission[] })[];
  refused: Refusal[];
}

type Table = Community["tables"][number];

/** What a track adds to a table, such as the cost at a given volume. */
export interface Addition {
  markdown: string;
  columns: CsvColumn[];
  panels: Panel[];
}

const meaning =
  "Verified means that the sample was drawn again, every tool call replayed, and every cost and score worked out " +
  "again. It doesn't show that the named model made the calls, that it hadn't seen the labels, or that this was its only try.";
const headings = ["Run", "Bundle", "Run id", "Status"];

function rowsOf({ submissions }: Table): string[][] {
  return submissions.map(({ name, run_id, status }, i) => [
    String(i + 1),
    status === "local run" ? "" : name,
    run_id,
    status,
  ]);
}

export function renderSubmissions(table: Table, format: "text" | "markdown"): string {
  return (format === "text" ? textTable : markdownTable)(headings, rowsOf(table), headings.length);
}

export function refusalNotes(refused: readonly Refusal[]): string[] {
  return refused.map(({ name, reason }) => `${name} was left out. ${reason}`);
}

export function statusColumn({ submissions }: Table): CsvColumn {
  const statusOf = (id: string): Status | null =>
    submissions.find(({ run_id }) => run_id === id)?.status ?? null;
  return ["verification", ({ run_id }) => statusOf(run_id)];
}

/** Gives the paths of the files. `additions` go with the tables, in their order. */
export function writeSite(
  dir: string,
  community: Community,
  additions: readonly (Addition | undefined)[] = [],
): string[] {
  const { tables, refused } = community;
  const sheets = tables.map((table, i) => [
    tables.length === 1 ? "leaderboard.csv" : `leaderboard-${anchorOf(table)}.csv`,
    renderCsv(table, [statusColumn(table), ...(additions[i]?.columns ?? [])]),
  ]);
  const markdown = tables.flatMap((table, i) => [
    renderLeaderboard(table, "markdown"),
    additions[i]?.markdown ?? "",
    renderSubmissions(table, "markdown"),
  ]);
  const body = html`${drawList("caveats", refusalNotes(refused))}${tables.map((table, i) => drawTable(table, additions[i]))}`;
  const files = [
    ["index.html", drawPage("Leaderboard", linksTo(tables), body)],
    [
      "leaderboard.md",
      page("# Leaderboard", ...markdown, markdownBullets(refusalNotes(refused)), meaning),
    ],
    ["leaderboard.json", JSON.stringify(community, null, 2)],
    ...sheets,
  ];
  return files.map(([name = "", text = ""]) => {
    writeWhole(join(dir, name), `${text.trimEnd()}\n`);
    return join(dir, name);
  });
}

function drawTable(table: Table, addition: Addition | undefined): Markup {
  return html`<article id="${anchorOf(table)}">${drawHeading(table)}${drawBoard(table)}${addition?.panels.map(drawPanel)}
<section class="group"><h2>Where the rows come from</h2>${drawTextTable(headings, rowsOf(table))}${drawList("notes", [meaning])}</section>
</article>`;
}
