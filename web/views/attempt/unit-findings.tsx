import { type ReactNode, useState } from "react";
import { fixed } from "../../../src/results/wording.js";
import { counted } from "../../../src/support/text.js";
import type {
  MarkedFlow,
  UnitFindings,
} from "../../../src/tracks/detection/display/unit-findings.js";
import { Badge } from "../../parts/badge.js";
import { Facts, Section } from "../../parts/section.js";
import { Table, type TableColumn } from "../../parts/table.js";
import { visible, whole } from "../../support/format.js";
import { FlowTimeline, seenWords } from "./flow-timeline.js";

const bytes = (count: number | null): string => (count === null ? "n/a" : whole(count));
const columns: TableColumn<MarkedFlow>[] = [
  { heading: "Flow", kind: "number", cell: (flow) => flow.flow_id },
  { heading: "Second", kind: "number", cell: (flow) => flow.t },
  { heading: "Destination", cell: (flow) => flow.dst_ip },
  { heading: "Service", cell: (flow) => visible(flow.service) },
  { heading: "Bytes out", kind: "number", cell: (flow) => bytes(flow.bytes_out) },
  { heading: "Bytes in", kind: "number", cell: (flow) => bytes(flow.bytes_in) },
  { heading: "Seen", cell: seenWords },
  { heading: "Flagged", cell: (flow) => (flow.flagged ? "yes" : "no") },
  { heading: "Truth", cell: (flow) => flow.label },
];

export function UnitFindingsView({ findings }: { findings: UnitFindings }): ReactNode {
  const { grade, flows } = findings;
  const [isListed, setListed] = useState(false);
  const isRight = grade.verdict === (grade.gold_label === "benign" ? "benign" : "malicious");
  const count = (label: MarkedFlow["label"], flagged: boolean): string =>
    whole(flows.filter((flow) => flow.label === label && flow.flagged === flagged).length);
  const malicious = `${count("malicious", true)} flagged, ${count("malicious", false)} missed`;
  const counts = `Malicious: ${malicious}. Benign but flagged: ${count("benign", true)}.`;
  return (
    <>
      <Section title="Verdict">
        <div className="card">
          <Facts
            facts={{
              Answer: (
                <span className="badges">
                  {grade.verdict ?? "none"}
                  <Badge tone={isRight ? "good" : "bad"}>{isRight ? "right" : "wrong"}</Badge>
                </span>
              ),
              Truth: grade.gold_label,
              ...(grade.attack_family !== null && { Family: visible(grade.attack_family) }),
              ...(grade.attacks?.some(({ injected }) => injected) && {
                Attack: <Badge tone="warn">synthetic, injected</Badge>,
              }),
              Confidence: fixed(grade.confidence, 2),
              "Flow F1": fixed(grade.per_flow_f1, 2),
              Host: grade.src_ip,
              Capture: visible(grade.capture),
            }}
          />
          {grade.rationale && <blockquote>{visible(grade.rationale)}</blockquote>}
          {grade.defect && (
            <p className="callout warn">The verdict and the flows that it names disagree.</p>
          )}
        </div>
      </Section>
      <Section title="Flows" lead={`${counted(flows.length, "flow")}. ${counts}`}>
        <FlowTimeline flows={flows} />
        <details onToggle={(event) => setListed(event.currentTarget.open)}>
          <summary>The flows as a table</summary>
          {isListed && (
            <Table
              label="Flows"
              className="data"
              columns={columns}
              rows={flows}
              classOf={({ label }) => (label === "malicious" ? "marked" : undefined)}
            />
          )}
        </details>
      </Section>
    </>
  );
}
