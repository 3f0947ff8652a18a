import type { Random } from "../../../../support/random.js";
import { inTimeOrder, type Seen } from "../../contestants/analyst.js";
import { THE_ALERT } from "./clues.js";
import { excerptOf } from "./excerpt.js";
import { type Lead, WHOLE_DAY } from "./leads.js";
import type { NewEvents, Notebook } from "./notebook.js";

// What the teacher says of its searches: what the last one showed, and why it makes the next.

/**
 * A key's sentence that states the verdict, or refers to the sentence before it, is kept for the
 * report.
 */
const givesAwayOrRefersBack =
  /intruder|ticketed|planted|abused|guessed|^(?:They|It|Its|That|Each|With)\b|\b(?:same|it|as many)\b/i;

export function remarkOnNewEvents(
  news: NewEvents,
  notebook: Notebook,
  random: Random,
  most: number,
): string {
  const { rows, fresh, story } = news;
  if (rows === 0) {
    return random.pick(["That found nothing.", "No events there.", "That came back empty."]);
  }
  if (fresh.length === 0) {
    return random.pick([
      "It shows up nowhere else in that time.",
      "Only what I had already.",
      "Nothing new there.",
    ]);
  }
  if (story.length === 0) {
    return random.pick([
      "Nothing new there ties in with the alert, so I'll leave it.",
      "A dead end: the new rows are other activity.",
      "That adds nothing to this story.",
    ]);
  }
  const isNew = new Set(story.map(({ log_id }) => log_id));
  const findings = notebook.facts.flatMap((fact) => {
    const proofs = notebook.proofsOf(fact.log_ids);
    if (proofs.length === 0 || !proofs.every(({ log_id }) => isNew.has(log_id))) return [];
    const proof = bestProof(proofs);
    const canState = !givesAwayOrRefersBack.test(fact.message) && notebook.canState(fact);
    if (!canState) return describeEvent(proof);
    return `${fact.message.replace(/\.$/, "")} (${proof.log_id}, ${clockOf(proof)}).`;
  });
  const alerted = story.filter(({ log_id }) => notebook.key.alert_log_ids.includes(log_id));
  const alertedSoFar = notebook.proofsOf(notebook.key.alert_log_ids);
  const isFirstSight = alerted.length > 0 && alerted.length === alertedSoFar.length;
  const anchor = isFirstSight ? [`The alert's own event is ${bestProof(alerted).log_id}.`] : [];
  const said = [...anchor, ...findings.slice(0, most)];
  return said.length > 0 ? said.join(" ") : "That only adds detail to steps that I have.";
}

/** Of several logs that saw one step, the one that names an account says most. */
export function bestProof(proofs: readonly Seen[]): Seen {
  const sorted = inTimeOrder(proofs);
  const rank = ({ user, message }: Seen): number => {
    if (/Suricata|CommandLine=(?!powershell.exe )/.test(message)) return 3;
    if (/LogonType=[47]\b/.test(message)) return 1;
    return user ? 2 : 0;
  };
  return sorted.reduce((best, next) => (rank(next) > rank(best) ? next : best));
}

function clockOf({ timestamp }: Seen): string {
  return timestamp?.slice(11, 16) ?? "an unknown time";
}

function describeEvent(event: Seen): string {
  const where = event.host ? ` on ${event.host}` : "";
  return `At ${clockOf(event)}${where}, ${event.log_id} shows \`${excerptOf(event.message)}\`.`;
}

function whenOf({ span, clue }: Lead): string {
  if (span === WHOLE_DAY) return "over the whole day";
  const clock = (): string => new Date(clue.time).toISOString().slice(11, 16);
  const moment = clue.seenIn === THE_ALERT ? THE_ALERT : clock();
  return `in the ${lengthOf(span[1] - span[0])} ${span[0] < 0 ? "before" : "after"} ${moment}`;
}

function lengthOf(minutes: number): string {
  if (minutes > 60) return `${minutes / 60} hours`;
  if (minutes === 60) return "hour";
  return minutes === 1 ? "minute" : `${minutes} minutes`;
}

function purposeOf({ span }: Lead, random: Random): string {
  if (span === WHOLE_DAY) {
    return random.pick(["to see where it fits", "to get both cause and sequel", "for context"]);
  }
  if (span[0] < 0) {
    return random.pick(["to see what led to it", "to find the cause", "to trace it back"]);
  }
  return random.pick(["to see what followed", "to learn how far it went", "to follow it forward"]);
}

function subjectOf({ clue, source, byName }: Lead, terse: boolean): string {
  const events = source ? `${source} events` : "events";
  const namesSource = !terse && clue.kind === "term" && clue.seenIn !== THE_ALERT;
  const named = namesSource ? `${clue.value} (from ${clue.seenIn})` : clue.value;
  if (byName) return `${events} that name ${named}`;
  return {
    host: `the ${events} on ${named}`,
    user: `the ${events} of ${named}`,
    term: `${events} with the ${clue.noun} ${named}`,
    moment: `all ${events}, on any host,`,
  }[clue.kind];
}

export function reasonToFindAlert(lead: Lead, random: Random, terse: boolean): string {
  const openings = [
    "First I need the event behind the alert",
    "I'll start from what raised the alert",
  ];
  const opening = random.pick(openings);
  return `${opening}: ${subjectOf(lead, terse)} ${whenOf(lead)}.`;
}

export function reasonFor(lead: Lead, random: Random, terse: boolean): string {
  if (lead.offset) {
    return random.pick([
      "The list was cut short, so I'll read on.",
      "There are more rows: next page.",
    ]);
  }
  const question = `${subjectOf(lead, terse)} ${whenOf(lead)}`;
  if (terse) return `Next: ${question}.`;
  const openings = ["I'll list", "Now I want", "Next I'll look at", "Let me pull", "I'll check"];
  const opening = random.pick(openings);
  return `${opening} ${question}, ${purposeOf(lead, random)}.`;
}
