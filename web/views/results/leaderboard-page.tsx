import type { ReactNode } from "react";
import type { Leaderboard } from "../../../src/results/leaderboard/leaderboard.js";
import { counted } from "../../../src/support/text.js";
import { Choice } from "../../parts/controls.js";
import { Loaded } from "../../parts/loaded.js";
import { Notes, Section } from "../../parts/section.js";
import { useAddress } from "../../support/address.js";
import { whole } from "../../support/format.js";
import { useRuns } from "../../support/run-context.js";
import { ByPersona } from "./by-persona.js";
import { LeaderboardTable } from "./leaderboard-table.js";
import { TradeOff } from "./trade-off.js";
import { useBoard } from "./use-board.js";

export function LeaderboardPage(): ReactNode {
  const { clusters, default_cluster } = useRuns();
  const { cluster } = useAddress().query;
  const chosen = cluster ?? default_cluster;
  const controls = (
    <Choice label="Intervals by" setting="cluster" value={chosen} options={clusters} />
  );
  return (
    <Loaded reply={useBoard(cluster)}>
      {(board) => (
        <>
          <Section title="Leaderboard" lead={leadOf(board)} controls={controls}>
            <LeaderboardTable board={board} />
            <Notes notes={[...runNumbers(board), ...board.notes]} />
          </Section>
          {board.entries.some(({ rank }) => rank !== null) && (
            <div className="halves">
              <TradeOff board={board} />
              <ByPersona />
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}

function leadOf(board: Leaderboard): string {
  const { case_count, positive_case_count, case_noun, clusters } = board;
  if (case_count === 0) return "";
  const [ranking] = board.columns;
  const clusterCount = counted(clusters.count, clusters.name);
  const from = clusters.name === case_noun ? "" : `, from ${clusterCount}`;
  const order = ranking ? ` Ranked by ${ranking.label}, with 95% intervals.` : "";
  const cases = counted(case_count, case_noun);
  return `${cases} in common, ${whole(positive_case_count)} positive${from}.${order}`;
}

function runNumbers({ runs }: Leaderboard): string[] {
  return runs.length === 1 ? [] : runs.map(({ run_id }, i) => `Run ${i + 1} is ${run_id}.`);
}
