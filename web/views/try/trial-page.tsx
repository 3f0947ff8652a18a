import { type ReactNode, useEffect, useState } from "react";
import type { Trial } from "../../../src/serve/explorer/api.js";
import { Link } from "../../parts/link.js";
import { Loaded } from "../../parts/loaded.js";
import { useAddress, viewOf } from "../../support/address.js";
import { useReply } from "../../support/requests.js";
import { useRuns } from "../../support/run-context.js";
import { Findings } from "../attempt/findings.js";
import { TranscriptView } from "../attempt/transcript.js";
import { TurnForm } from "./turn-form.js";

export function TrialPage({ id }: { id: string }): ReactNode {
  const reply = useReply<Trial>(`trials/${encodeURIComponent(id)}`);
  const draw = (trial: Trial): ReactNode => <Session key={trial.trial_id} fetched={trial} />;
  return <Loaded reply={reply}>{draw}</Loaded>;
}

function Session({ fetched }: { fetched: Trial }): ReactNode {
  const { run, case_noun } = useRuns();
  const { persona } = useAddress().query;
  const [played, setPlayed] = useState<Trial>();
  const trial = played ?? fetched;
  useEffect(() => {
    if (played?.ended) scrollTo(0, 0);
    else if (played) {
      document.querySelector(".turns > li:last-child")?.scrollIntoView({ block: "nearest" });
    }
  }, [played]);

  if (!trial.ended) {
    return (
      <div className="trial">
        <TranscriptView attempt={trial} />
        <TurnForm trial={trial} onTurn={setPlayed} />
      </div>
    );
  }
  return (
    <>
      <nav className="pager stepper" aria-label="What next">
        <Link to={viewOf(run, ["attempts"], { q: trial.case_id })}>
          See how the contestants did on this {case_noun}
        </Link>
        <Link className="button primary" to={viewOf(run, ["try"], { persona })}>
          Take another
        </Link>
      </nav>
      <Findings attempt={trial} />
      <TranscriptView attempt={trial} />
    </>
  );
}
