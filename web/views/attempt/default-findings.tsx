import type { ReactNode } from "react";
import type { JsonObject } from "../../../src/support/json.js";
import type { DefaultFindings, Findings } from "../../../src/tracks/display.js";
import { Section } from "../../parts/section.js";
import { useRuns } from "../../support/run-context.js";
import { Value } from "./value.js";

/** Any track's findings, as the keys and values that it gave. */
export function DefaultFindingsView({ findings }: { findings: Findings }): ReactNode {
  const { words } = useRuns();
  const { kind, ...values } = findings;
  if (kind !== "default") {
    return (
      <Section title="Findings">
        <Value value={values as JsonObject} />
      </Section>
    );
  }
  const { succeeded, answer, grade } = findings as DefaultFindings;
  return (
    <>
      <Section title="The answer">
        <Value value={answer} />
      </Section>
      <Section title={`The grade: ${succeeded ? words.success : words.failure}`}>
        <Value value={grade} />
      </Section>
    </>
  );
}
