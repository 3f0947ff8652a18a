import type { ReactNode } from "react";
import type { RunCard } from "../../../src/serve/explorer/api.js";
import { unique } from "../../../src/support/collections.js";
import { Badge } from "../../parts/badge.js";

/** Only what sets runs apart from a finished main run on real data. */
export function RunBadges({ runs }: { runs: RunCard[] }): ReactNode {
  const statuses = unique(runs.map((run) => run.status)).filter((one) => one !== "complete");
  const ablations = unique(runs.map((run) => run.ablation)).filter((one) => one !== "main");
  return (
    <>
      {statuses.map((status) => (
        <Badge key={status} tone={status === "running" ? "info" : "bad"}>
          {status}
        </Badge>
      ))}
      {ablations.map((ablation) => (
        <Badge key={ablation}>{ablation}</Badge>
      ))}
      {unique(runs.flatMap(({ synthetic }) => synthetic ?? [])).map((what) => (
        <Badge key={what} tone="warn">{`synthetic ${what}`}</Badge>
      ))}
    </>
  );
}
