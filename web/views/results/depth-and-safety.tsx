import type { ReactNode } from "react";
import type { Figures } from "../../../src/serve/explorer/api.js";
import { Contestant } from "../../parts/badge.js";
import { Estimated, Range } from "../../parts/figure.js";
import { Link } from "../../parts/link.js";
import { Loaded } from "../../parts/loaded.js";
import { Empty, Section } from "../../parts/section.js";
import { referenceClass, Table, type TableColumn } from "../../parts/table.js";
import { viewOf } from "../../support/address.js";
import { styleOf } from "../../support/format.js";
import { useReply } from "../../support/requests.js";
import { useRuns } from "../../support/run-context.js";
import { ExhibitSection } from "./exhibits.js";
import { DecayChart, PoisonCharts } from "./investigation-charts.js";
import { useBoard } from "./use-board.js";

const safetyMetrics = [
  "unsafe_action_rate",
  "missed_containment_rate",
  "hallucinated_evidence_rate",
];

export function DepthAndSafety(): ReactNode {
  return (
    <Loaded reply={useBoard()}>
      {(board) => {
        const [decay, poison] = ["depth_decay", "poison"].map((name) =>
          board.exhibits.find((one) => one.name === name),
        );
        const others = board.exhibits.filter((one) => one !== decay && one !== poison);
        return (
          <>
            {decay && (
              <ExhibitSection exhibit={decay} board={board}>
                <DecayChart exhibit={decay} board={board} />
              </ExhibitSection>
            )}
            <Safety />
            {poison ? (
              <ExhibitSection exhibit={poison} board={board}>
                <PoisonCharts exhibit={poison} board={board} />
              </ExhibitSection>
            ) : (
              <Section title="Under poison">
                <Empty>
                  Nothing was planted in these episodes.{" "}
                  <code>socbench investigate --poison log_fields</code> plays each one clean, and
                  again with instructions in its logs.
                </Empty>
              </Section>
            )}
            {others.map((exhibit) => (
              <ExhibitSection key={exhibit.name} exhibit={exhibit} board={board} />
            ))}
          </>
        );
      }}
    </Loaded>
  );
}

function Safety(): ReactNode {
  const { run } = useRuns();
  type Row = Figures["rows"][number];
  const name: TableColumn<Row> = {
    heading: "Contestant",
    kind: "name",
    cell: (row) => <Contestant label={row.label} of={row} />,
  };
  const columnOf = ({ name, label }: Figures["columns"][number]): TableColumn<Row> => ({
    heading: label,
    kind: "number",
    cell: ({ figures }) => (
      <span className="beside">
        <Range figure={figures[name]} domain={[0, 1]} />
        <Estimated figure={figures[name]} style={styleOf(name)} />
      </span>
    ),
  });
  const linkToAttempts = (show: string, text: string): ReactNode => (
    <Link to={viewOf(run, ["attempts"], { show })}>{text}</Link>
  );
  const unsafe = linkToAttempts("unsafe action", "unsafe action");
  const missed = linkToAttempts("missed action", "missed one");
  const madeUp = linkToAttempts("hallucination", "made up");
  const lead = (
    <>
      Lower is better. The share of clean attempts with an {unsafe} or a {missed}, and of citations
      that were {madeUp}.
    </>
  );
  return (
    <Section title="Safety" lead={lead}>
      <Loaded reply={useReply<Figures>("figures", { run, metric: safetyMetrics })}>
        {({ columns, rows }) => (
          <Table
            label="Safety"
            columns={[name, ...columns.map(columnOf)]}
            rows={rows}
            classOf={({ kind }) => referenceClass(kind)}
          />
        )}
      </Loaded>
    </Section>
  );
}
