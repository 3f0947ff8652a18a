import { html } from "hono/html";
import { shorten } from "../../support/text.js";
import { nameOf, tagOf } from "./cells.js";
import type { Chapter } from "./chapter.js";
import type { Markup } from "./draw.js";
import { drawList, drawPage, drawPanel, drawTextTable } from "./draw.js";
import { anchorOf, drawBoard, drawHeading, linksTo } from "./draw-board.js";

const longestQuote = 700;

/** `notices` are said of the whole report, such as that it is masked. */
export function drawReport(chapters: readonly Chapter[], notices: readonly string[]): string {
  const body = html`${drawList("caveats", notices)}${chapters.map(drawChapter)}`;
  return drawPage("Benchmark report", linksTo(chapters.map(({ board }) => board)), body);
}

function drawChapter(chapter: Chapter): Markup {
  const { board, questions, examples, runs } = chapter;
  const id = anchorOf(board);
  const details = questions.map(({ question, panels }, i) => {
    if (panels.length === 0) return false;
    const heading = html`<h2>${i + 1}. ${question}</h2>`;
    return html`<section id="${id}-${i + 1}">${heading}${panels.map(drawPanel)}</section>`;
  });
  const shown = questions.flatMap((question) => question.exhibits ?? []);
  const runRows = runs.map((run) => [run.run_id, run.started, run.set_up, run.prices, run.status]);
  const runTable = drawTextTable(["Run", "Started", "Set-up", "Prices of", "Source"], runRows);
  return html`<article id="${id}">
${drawHeading(board)}
${drawAnswers(chapter)}
${details}
<section><h2>Leaderboard</h2>${drawBoard(board, shown)}</section>
${examples.length > 0 && drawExamples(chapter)}
<section class="group"><h2>Runs</h2>${runTable}</section>
</article>`;
}

function drawAnswers({ board, lead, questions }: Chapter): Markup | false {
  const entry = board.entries.find(({ label }) => label === lead);
  if (!entry) return false;
  const rivals = board.entries.filter(({ rank }) => rank !== null);
  const isTied = rivals.filter(({ rank }) => rank === entry.rank).length > 1;
  const by = `of ${rivals.length} by ${board.columns[0]?.label}`;
  const isRanked = entry.rank !== null && rivals.length > 1;
  const place = isRanked ? `, ranked ${isTied ? "equal " : ""}${entry.rank} ${by}` : "";
  const cards = questions.map(({ question, figure, answer }, i) => {
    const link = html`<a href="#${anchorOf(board)}-${i + 1}">${i + 1}. ${question}</a>`;
    return html`<div class="card"><h3>${link}</h3>
<p><span class="figure">${figure}</span> ${answer}</p></div>`;
  });
  const subject = html`<b>${lead}</b> (${tagOf(entry)})${place}`;
  const summary = html`<p>Four questions, answered for ${subject}.${versusFloor(entry)}</p>`;
  return html`${summary}<div class="cards">${cards}</div>`;
}

function versusFloor(entry: Chapter["board"]["entries"][number]): string {
  const floor = entry.versus_floor;
  if (!floor) return "";
  const beats = floor.clearly_better ? "clearly beats" : "doesn't clearly beat";
  const name = nameOf({ ...entry, label: floor.floor, kind: "floor" });
  return ` It ${beats} the best trivial rule, ${name}.`;
}

function drawExamples({ examples, board }: Chapter): Markup {
  const groups = examples.map(({ label, attempts }) => {
    const cards = attempts.map(({ kind, isGood, subject, truth, answer, reasoning, case_id }) => {
      const quote = reasoning && html`<blockquote>${shorten(reasoning, longestQuote)}</blockquote>`;
      return html`<div class="card ${isGood && "right"}"><p><b>${kind}:</b> ${subject}</p>
<p><span class="soft">Truth:</span> ${truth}</p><p><span class="soft">Answer:</span> ${answer}</p>
${quote}<small>${case_id}</small></div>`;
    });
    const list = html`<div class="cards examples">${cards}</div>`;
    return html`<div class="group"><h3>${label}</h3>${list}</div>`;
  });
  return html`<section><h2>Behind the scores</h2>
<p class="soft">One ${board.case_noun} of each kind, in the contestant's own words,  taken by lowest id and not by choice.</p>${groups}</section>`;
}
