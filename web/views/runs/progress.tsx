import type { ReactNode } from "react";
import type {
  AttemptLine,
  ContestantProgress,
  Paged,
  RunCard,
} from "../../../src/serve/explorer/api.js";
import { sum } from "../../../src/support/numbers.js";
import { Contestant } from "../../parts/badge.js";
import { Meter } from "../../parts/figure.js";
import { Loaded } from "../../parts/loaded.js";
import { Facts, Section } from "../../parts/section.js";
import { Table, type TableColumn } from "../../parts/table.js";
import { viewOf } from "../../support/address.js";
import { capitalised, money, spentOn, whole } from "../../support/format.js";
import { useReply } from "../../support/requests.js";
import { useRuns } from "../../support/run-context.js";
import { AttemptTable } from "../attempt/attempt-table.js";

const outcomes = ["answered", "forced", "invalid", "refused", "error"] as const;

/** An attempt that ended in an error is played again on resuming. */
function finishedOf({ outcomes: counts }: ContestantProgress): number {
  return sum(Object.values(counts)) - (counts.error ?? 0);
}

export function Progress(): ReactNode {
  return useRuns()
    .runs.filter(({ has_results }) => !has_results)
    .map((card) => <RunProgress key={card.run_id} card={card} />);
}

function RunProgress({ card }: { card: RunCard }): ReactNode {
  const { command } = useRuns();
  const { run_id: run, status, finished, planned, budget_usd } = card;
  const isLive = (): boolean => status === "running";
  const progress = useReply<ContestantProgress[]>("progress", { run }, isLive);
  const attempts = useReply<Paged<AttemptLine>>("attempts", { run }, isLive);
  const columns: TableColumn<ContestantProgress>[] = [
    {
      heading: "Contestant",
      kind: "name",
      cell(one) {
        const attemptList = viewOf([run], ["attempts"], { contestant: one.id });
        return <Contestant label={one.id} of={one} to={attemptList} />;
      },
    },
    {
      heading: "Progress",
      kind: "text",
      cell: (one) => <Meter share={finishedOf(one) / one.planned} />,
    },
    {
      heading: "Finished",
      kind: "number",
      cell: (one) => `${whole(finishedOf(one))} of ${whole(one.planned)}`,
    },
    ...outcomes.map(
      (outcome): TableColumn<ContestantProgress> => ({
        heading: capitalised(outcome),
        kind: "number",
        cell: (one) => whole(one.outcomes[outcome] ?? 0),
      }),
    ),
    { heading: "Cost", kind: "number", cell: (one) => money(one.cost_usd) },
  ];

  return (
    <>
      {status === "stopped" && (
        <p className="callout warn">
          This run stopped before it was graded. Go on with{" "}
          <code>{`socbench ${command} --resume ${run}`}</code>, or grade what it has with{" "}
          <code>{`socbench rescore ${run}`}</code>.
        </p>
      )}
      <Section
        title="Progress"
        lead={isLive() && "The leaderboard takes this place when the run has been graded."}
      >
        <Facts
          facts={{
            Finished: `${whole(finished)} of ${whole(planned)}`,
            "Spent or reserved": spentOn([card]),
            Budget: money(budget_usd),
          }}
        />
        <Loaded reply={progress}>
          {(rows) => <Table label="Progress" columns={columns} rows={rows} />}
        </Loaded>
      </Section>
      <Section title="Latest attempts">
        <Loaded reply={attempts}>
          {({ items }) => <AttemptTable lines={items.slice(0, 12)} />}
        </Loaded>
      </Section>
    </>
  );
}
