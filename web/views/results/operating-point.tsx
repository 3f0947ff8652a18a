import type { ReactNode } from "react";
import { about, fixed, unknown } from "../../../src/results/wording.js";
import type { Figure } from "../../../src/serve/explorer/api.js";
import type { OperatingPoint as Point } from "../../../src/tracks/detection/analysis/operating-point.js";
import type { OperatingTable } from "../../../src/tracks/detection/analysis/operating-table.js";
import { Contestant } from "../../parts/badge.js";
import { Entry } from "../../parts/controls.js";
import { Estimated, Stacked } from "../../parts/figure.js";
import { Loaded, Problem } from "../../parts/loaded.js";
import { Facts, Notes, Section } from "../../parts/section.js";
import { referenceClass, Table, type TableColumn } from "../../parts/table.js";
import { useAddress } from "../../support/address.js";
import { money, type Show } from "../../support/format.js";
import { useReply } from "../../support/requests.js";
import { useRuns } from "../../support/run-context.js";
import { readAmount } from "./amount.js";
import { inBoardOrder } from "./board-order.js";
import { useBoard } from "./use-board.js";

const usualFlows = "10,000,000";
const count: Show = (value) => (value === null ? unknown : about(value));
const share: Show = (value) => {
  return value !== null && value > 0 && value < 0.001 ? value.toPrecision(1) : fixed(value);
};

function percent(value: number): string {
  return (100 * value).toLocaleString("en-US", { maximumSignificantDigits: 3 });
}

export function OperatingPoint(): ReactNode {
  const { run } = useRuns();
  const { flows, prevalence, unit } = useAddress().query;
  const flowsPerDay = readAmount(flows ?? usualFlows);
  const flowsPerUnit = readAmount(unit);
  const percentage = readAmount(prevalence);
  const problem = [
    !(Number(flowsPerDay) > 0) &&
      "Give the flows a day as a number above 0, such as 2,500,000 or 2.5M.",
    !((flowsPerUnit ?? 1) > 0) && "Give the flows to a unit as a number above 0.",
    !((percentage ?? 0) <= 100) &&
      "Give the prevalence as a percentage from 0 to 100, such as 0.1.",
  ].find((sentence) => sentence !== false);
  const traffic = {
    flowsPerDay,
    flowsPerUnit,
    prevalence: percentage === undefined ? null : percentage / 100,
  };
  const reply = useReply<OperatingTable>(problem ? null : "operating-point", { run, ...traffic });
  const { data } = reply;

  return (
    <Section title="Operating point" lead="What each contestant would do in a day on your network.">
      <div className="controls">
        <Entry label="Flows a day" setting="flows" value={flows} placeholder={usualFlows} />
        <Entry
          label="Prevalence, % of units"
          setting="prevalence"
          value={prevalence}
          inputMode="decimal"
          placeholder={data && `${percent(data.prevalence)}, as in the data`}
        />
        <Entry
          label="Flows to a unit"
          setting="unit"
          value={unit}
          inputMode="decimal"
          placeholder={data && `${about(data.flows_per_unit)}, as in the data`}
        />
      </div>
      <Problem text={problem} />
      <Loaded reply={reply}>{(table) => <Day table={table} />}</Loaded>
    </Section>
  );
}

type Row = Point & { label: string };

function Day({ table }: { table: OperatingTable }): ReactNode {
  const entries = useBoard().data?.entries ?? [];
  const entryOf = (row: Row) => entries.find(({ label }) => label === row.label);
  const points = Object.entries(table.contestants);
  const rows = points.map(([label, point]): Row => ({ ...point, label }));
  const ranged = (heading: string, of: (row: Row) => Figure, show: Show): TableColumn<Row> => ({
    heading,
    kind: "number",
    cell: (row) => <Estimated figure={of(row)} style={{ value: show, bound: show }} />,
  });
  const atLeast = rows.every((row) => row.every_unit_played) ? "" : ", at least";
  const positives = about(table.units_per_day * table.prevalence);
  const alarmedHeading = `Clean hosts alarmed a day${atLeast}`;
  return (
    <>
      <Facts
        facts={{
          "Flows a day": about(table.flows_per_day),
          "Units a day": about(table.units_per_day),
          "Of them positive": `${positives} (${percent(table.prevalence)}%)`,
        }}
      />
      <Table
        label="Operating point"
        spans={[
          ["", 1],
          ["By unit", 3],
          ["By host", 2],
          ["Cost", 2],
        ]}
        rows={inBoardOrder(rows, entries, ({ label: _, ...point }) => point)}
        classOf={(row) => referenceClass(entryOf(row)?.kind)}
        columns={[
          {
            heading: "Contestant",
            kind: "name",
            cell: (row) => <Contestant label={row.label} of={entryOf(row)} />,
          },
          ranged("False alerts a day", (row) => row.false_alerts_per_day, count),
          ranged("Caught a day", (row) => row.true_detections_per_day, count),
          ranged("Precision", (row) => row.precision, share),
          ranged(alarmedHeading, (row) => row.clean_hosts_alarmed_per_day, count),
          ranged(`Share of infected hosts caught${atLeast}`, (row) => row.hosts_caught, share),
          {
            heading: "A day",
            kind: "number",
            cell: (row) => <Stacked figure={money(row.cost_usd_per_day)} />,
          },
          {
            heading: "Per detection",
            kind: "number",
            cell: (row) => <Stacked figure={money(row.cost_usd_per_true_detection)} />,
          },
        ]}
      />
      <Notes notes={table.notes.map((note) => note.replace("with --prevalence", "above"))} />
    </>
  );
}
