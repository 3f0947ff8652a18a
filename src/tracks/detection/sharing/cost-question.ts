import type { Addition } from "../../../results/community/write-site.js";
import {
  bounded,
  money,
  type Named,
  panelOf,
  percent,
  plain,
  within,
} from "../../../results/report/cells.js";
import type { Panel, Question, QuestionContext } from "../../../results/report/question.js";
import { about } from "../../../results/wording.js";
import { ratio } from "../../../support/numbers.js";
import type { OperatingPoint } from "../analysis/operating-point.js";
import {
  type OperatingTable,
  operatingColumns,
  operatingTable,
  renderOperatingTable,
} from "../analysis/operating-table.js";
import type { DetectionRow } from "../grading/row.js";

const usualFlowsPerDay = 1_000_000;

function perAlert(point: OperatingPoint): number | null {
  const {
    cost_usd_per_day: usd,
    false_alerts_per_day: wrong,
    true_detections_per_day: right,
  } = point;
  return usd === null || wrong.value === null ? null : ratio(usd, wrong.value + (right.value ?? 0));
}

function operatingPanel(table: OperatingTable, players: readonly Named[]): Panel {
  const { flows_per_day, flows_per_unit, units_per_day, prevalence, contestants } = table;
  const columns = [
    "Cost a day",
    "Per alert",
    "Per true alert",
    "True alerts a day",
    "False alerts a day",
    "Alerts that are true",
  ];
  const measured = players.filter(({ label }) => Object.hasOwn(contestants, label));
  const panel = panelOf(measured, columns, ({ label }) => {
    const point = contestants[label] as OperatingPoint;
    return [
      ...[point.cost_usd_per_day, perAlert(point), point.cost_usd_per_true_detection].map((usd) =>
        plain(money(usd)),
      ),
      bounded(point.true_detections_per_day, about),
      bounded(point.false_alerts_per_day, about),
      bounded(point.precision, percent),
    ];
  });
  return {
    ...panel,
    title: `At ${about(flows_per_day)} flows a day, ${about(flows_per_unit)} to a unit: ${about(units_per_day)} units, ${percent(prevalence)} of them positive`,
    notes: [
      "Costs are those of the model or the machine. They leave out the time of the people who read the alerts.",
      // The notes on hosts are about columns that only the terminal's table has.
      ...table.notes.filter((note) => !table.host_notes.includes(note)),
    ],
  };
}

export function operatingAddition(table: OperatingTable, entries: readonly Named[]): Addition {
  const markdown = renderOperatingTable(table, "markdown");
  return { markdown, columns: operatingColumns(table), panels: [operatingPanel(table, entries)] };
}

export function costQuestion({
  lead,
  players,
  volume,
  cluster,
}: QuestionContext<DetectionRow>): Question {
  const { flowsPerDay = usualFlowsPerDay, flowsPerUnit, prevalence } = volume;
  const table = operatingTable(
    lead.run,
    players,
    { flowsPerDay, flowsPerUnit, prevalence },
    cluster,
  );
  const panel = operatingPanel(table, players);
  if (volume.flowsPerDay === undefined)
    panel.notes.unshift("The volume is an example: set yours with --flows-per-day.");

  const point = table.contestants[lead.label] as OperatingPoint;
  const {
    false_alerts_per_day: wrong,
    true_detections_per_day: right,
    cost_usd_per_day: usd,
  } = point;
  const count = (alerts: number | null): string =>
    alerts === null ? "an unknown number of" : about(alerts);
  const day = `At ${about(flowsPerDay)} flows a day, with ${percent(table.prevalence)} of units positive,`;
  const bill = usd === null ? "its cost is unknown, and it" : `it costs ${money(usd)} a day and`;
  const each = perAlert(point);
  return {
    question: "What does an alert cost at my volume?",
    figure: money(each),
    answer: `${each === null ? "" : "an alert. "}${day} ${bill} raises ${count(right.value)} true and ${count(wrong.value)} false alerts${wrong.value === null ? "" : within(wrong, about)}.`,
    panels: [panel],
  };
}
