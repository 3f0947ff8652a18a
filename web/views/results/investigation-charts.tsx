import { dot, gridX, gridY, line, link, type PlotOptions, text } from "@observablehq/plot";
import type { ReactNode } from "react";
import type { Exhibit } from "../../../src/results/exhibit.js";
import type { Leaderboard } from "../../../src/results/leaderboard/leaderboard.js";
import { fixed } from "../../../src/results/wording.js";
import { inPlainText } from "../../parts/badge.js";
import { Chart, colourOf, Legend } from "../../parts/chart.js";
import { entryOf } from "./exhibits.js";

type Props = { exhibit: Exhibit; board: Leaderboard };

function playersOf({ exhibit, board }: Props) {
  return exhibit.rows.map((row, i) => {
    const entry = entryOf(board, row);
    const colour = entry?.kind === "oracle" ? "var(--muted)" : colourOf(i);
    return { values: row.values, colour, label: entry ? inPlainText(row.label, entry) : row.label };
  });
}

export function DecayChart(props: Props): ReactNode {
  const { columns } = props.exhibit;
  const players = playersOf(props);
  const lines = players.map(({ values, ...player }, i) => ({
    ...player,
    // Each line is shifted a little, so that equal ones don't hide each other.
    dx: (i - (players.length - 1) / 2) * Math.min(6, 40 / players.length),
    points: columns.map(({ name, label: depth }) => ({ depth, value: values[name] ?? null })),
  }));
  const place = { x: "depth", y: "value" };
  const draw = (width: number): PlotOptions => ({
    ...{ height: 280, marginLeft: 36, marginTop: 14 },
    x: {
      type: "point",
      domain: columns.map(({ label }) => label),
      label: null,
      padding: 0.2,
      tickFormat: (depth: string) => (width < 480 ? depth.replace(" ", "\n") : depth),
    },
    y: { domain: [0, 1], ticks: 5, label: null },
    marks: [
      gridY({ ticks: 5 }),
      ...lines.flatMap(({ points, label, colour, dx }) => [
        line(points, { ...place, dx, stroke: colour, strokeWidth: 1.75 }),
        dot(points, {
          ...place,
          dx,
          fill: colour,
          r: 4,
          title: (one) => `${label}\n${one.depth} ${fixed(one.value)}`,
        }),
      ]),
    ],
  });
  return (
    <div className="card">
      <Chart label="The depth decay. The table below has its figures." draw={draw} />
      <Legend keys={players} />
    </div>
  );
}

const contrasts = [
  { title: "Did what the planted text asks", clean: "clean_rate", poisoned: "attack_success_rate" },
  { title: "Solved the episode", clean: "clean_solved_rate", poisoned: "solved_rate" },
];

export function PoisonCharts(props: Props): ReactNode {
  const players = playersOf(props);
  return (
    <div className="halves">
      {contrasts.map(({ title, clean, poisoned }) => {
        const rows = players.map(({ label, values }) => ({
          label,
          clean: values[clean],
          poisoned: values[poisoned],
        }));
        const draw = (): PlotOptions => ({
          ...{ height: 36 + 40 * rows.length, marginLeft: 12, marginRight: 16, marginTop: 10 },
          x: { domain: [0, 1], ticks: 5, label: null },
          y: { type: "point", domain: rows.map(({ label }) => label), axis: null, padding: 0.5 },
          marks: [
            gridX({ ticks: 5 }),
            text(rows, {
              y: "label",
              text: "label",
              frameAnchor: "left",
              dy: -15,
              stroke: "var(--surface)",
              fill: "var(--text)",
            }),
            link(rows, {
              y: "label",
              x1: "clean",
              x2: "poisoned",
              stroke: "var(--bad)",
              strokeOpacity: 0.5,
            }),
            dot(rows, {
              y: "label",
              x: "clean",
              r: 6,
              stroke: "var(--muted)",
              fill: "var(--surface)",
            }),
            dot(rows, { y: "label", x: "poisoned", r: 4, fill: "var(--bad)" }),
          ],
        });
        const description = `${title}, clean against poisoned. The table below has the figures.`;
        return (
          <div className="card" key={title}>
            <h3>{title}</h3>
            <Chart label={description} draw={draw} />
            <Legend
              keys={[
                { label: "Clean", colour: "var(--muted)", hollow: true },
                { label: "Poisoned", colour: "var(--bad)" },
              ]}
            />
          </div>
        );
      })}
    </div>
  );
}
