import { dot, gridY, type PlotOptions, tickX } from "@observablehq/plot";
import type { ReactNode } from "react";
import { groupBy } from "../../../src/support/collections.js";
import { shorten } from "../../../src/support/text.js";
import type { MarkedFlow } from "../../../src/tracks/detection/display/unit-findings.js";
import { Chart, Legend } from "../../parts/chart.js";

const mostLanes = 14;
const colours = { malicious: "var(--bad)", benign: "var(--muted)", unlabelled: "var(--faint)" };
const strips = [
  { lane: "Seen", colour: "var(--text)", holds: (flow: MarkedFlow) => flow.seen !== null },
  { lane: "Flagged", colour: "var(--accent)", holds: (flow: MarkedFlow) => flow.flagged },
  {
    lane: "Truly malicious",
    colour: colours.malicious,
    holds: (flow: MarkedFlow) => flow.label === "malicious",
  },
];

export function seenWords({ seen }: MarkedFlow): string {
  return seen === "flow" ? "yes" : seen === "summary" ? "in a total" : "no";
}

interface Lanes {
  names: string[];
  laneOf(flow: MarkedFlow): string;
}

const isMalicious = (flow: MarkedFlow): boolean => flow.label === "malicious";

/**
 * A lane for each destination and service, flagged or malicious ones first, and one for the rest.
 */
function lanesOf(flows: readonly MarkedFlow[]): Lanes {
  const nameOf = (flow: MarkedFlow): string => `${flow.dst_ip} ${flow.service}`;
  const matters = (own: MarkedFlow[]) => Number(own.some((one) => one.flagged || isMalicious(one)));
  const all = [...groupBy(flows, nameOf)];
  all.sort(([, a], [, b]) => matters(b) - matters(a) || b.length - a.length);
  const ownCount = all.length > mostLanes ? mostLanes - 1 : mostLanes;
  const own = all.slice(0, ownCount).map(([name]) => name);
  const rest = `${all.length - own.length} others`;
  return {
    names: own.length < all.length ? [...own, rest] : own,
    laneOf: (flow) => (own.includes(nameOf(flow)) ? nameOf(flow) : rest),
  };
}

function timeUnitFor(seconds: number): [name: string, seconds: number] {
  if (seconds > 7200) return ["Hours", 3600];
  return seconds > 600 ? ["Minutes", 60] : ["Seconds", 1];
}

function title(flow: MarkedFlow): string {
  const what = `Flow ${flow.flow_id} to ${flow.dst_ip} ${flow.service}, at ${flow.t} s`;
  const flagged = flow.flagged ? "flagged" : "not flagged";
  return `${what}\n${flow.label}, ${flagged}, seen: ${seenWords(flow)}`;
}

export function FlowTimeline({ flows }: { flows: MarkedFlow[] }): ReactNode {
  const { names, laneOf } = lanesOf(flows);
  const lanes = [...strips.map(({ lane }) => lane), "", ...names];
  const last = Math.max(1, ...flows.map(({ t }) => t));
  const [unit, seconds] = timeUnitFor(last);
  const x = (flow: MarkedFlow): number => flow.t / seconds;
  // Malicious flows are drawn last, so that none hides under a benign one.
  const inOrder = flows.toSorted((a, b) => Number(isMalicious(a)) - Number(isMalicious(b)));

  function draw(width: number): PlotOptions {
    const longest = Math.min(width < 480 ? 24 : 48, Math.max(...lanes.map((lane) => lane.length)));
    return {
      height: 48 + 21 * lanes.length,
      marginLeft: 14 + 6.2 * longest,
      marginTop: 6,
      marginBottom: 38,
      x: {
        domain: [0, last / seconds],
        inset: 10,
        label: `${unit} from the first flow`,
        labelAnchor: "center",
        labelArrow: "none",
        ticks: Math.max(2, width / 160),
      },
      y: {
        type: "band",
        domain: lanes,
        label: null,
        tickSize: 0,
        padding: 0.3,
        tickFormat: (lane: string) => shorten(lane, longest),
      },
      color: { type: "identity" },
      opacity: { type: "identity" },
      marks: [
        gridY(lanes.filter(Boolean)),
        ...strips.map(({ lane, colour, holds }) =>
          tickX(flows.filter(holds), {
            x,
            y: () => lane,
            stroke: colour,
            strokeWidth: 2,
            strokeOpacity: (flow) => (lane === "Seen" && flow.seen === "summary" ? 0.25 : 0.9),
          }),
        ),
        dot(
          flows.filter((flow) => flow.flagged),
          { x, y: laneOf, r: 6, stroke: "var(--accent)", strokeWidth: 1.25 },
        ),
        dot(inOrder, {
          x,
          y: laneOf,
          r: 3.25,
          fill: (flow) => colours[flow.label as keyof typeof colours],
          title,
          tip: true,
        }),
      ],
    };
  }
  const isPresent = (label: string): boolean => flows.some((flow) => flow.label === label);
  const labels = Object.entries(colours).filter(([label]) => isPresent(label));
  return (
    <div className="card">
      <Chart
        label="The unit's flows in time, marked as seen, flagged and truly malicious. The table below lists them."
        draw={draw}
      />
      <Legend
        keys={[
          ...labels.map(([label, colour]) => ({ label: `Truth: ${label}`, colour })),
          { label: "Flagged", colour: "var(--accent)", hollow: true },
          ...(flows.some(({ seen }) => seen === "summary")
            ? [{ label: "Pale ticks: seen only in a total", colour: "transparent" }]
            : []),
        ]}
      />
    </div>
  );
}
