import { counted, grouped, shorten } from "../../support/text.js";
import type { DisputedCase, RunAudit } from "./disputed-cases.js";

const mostShown = 50;

const oneLine = (text: string, length: number): string =>
  shorten(text.replace(/\s+/g, " "), length);

function describeCase({ case_id, label, groups, answers }: DisputedCase): string {
  const place = Object.entries(groups).map(([name, group]) => `${name} ${group}`);
  const lines = answers.map(({ contestant, answer, faults, reasoning }) => {
    const why = reasoning ? ` (${oneLine(reasoning, 240)})` : "";
    const rest = answer === label ? ["the rest of its answer differs from the key"] : [];
    const said = [oneLine(answer ?? "another answer", 80), ...rest, ...faults].join("; ");
    return `  ${contestant}: ${said}${why}`;
  });
  return [
    oneLine([`${case_id}: labelled ${label || "otherwise"}`, ...place].join("; "), 200),
    ...lines,
  ].join("\n");
}

export function renderRunAudit({ best, disputed, case_count, case_noun }: RunAudit): string {
  const names = best.map(({ label }) => label).join(", ");
  const who =
    best.length > 1
      ? `The best contestants (${names}) all disagree`
      : `The best contestant (${names}) disagrees`;
  const lines = [
    `${who} with the label in ${grouped(disputed.length)} of ${counted(case_count, case_noun)}.`,
  ];
  if (disputed.length === 0) return lines.join("\n");

  lines.push("Each has a wrong label or is hard: look at it before you change a label.");
  if (best.length === 1)
    lines.push("One contestant's mistakes say little. Name more runs of the same data to compare.");
  if (!best.some(({ beats_floors }) => beats_floors)) {
    lines.push(
      "No contestant beats the floors, so these are likelier to be its mistakes than the labels'.",
    );
  }
  const more =
    disputed.length > mostShown
      ? [`--json lists the other ${grouped(disputed.length - mostShown)}.`]
      : [];
  return [lines.join("\n"), ...disputed.slice(0, mostShown).map(describeCase), ...more].join(
    "\n\n",
  );
}
