import type { Random } from "../../../../support/random.js";
import { inTimeOrder, type Seen } from "../../contestants/analyst.js";
import { THE_ALERT } from "./clues.js";
import { excerptOf } from "./excerpt.js";
import { type Lead, WHOLE_DAY } from "./leads.js";
import type { News, Notebook } from "./notebook.js";

// What the teacher says of its searches: what the last one showed, and why it makes the next.

/** A sentence of the key that names the culprit, or leans on the one before it, must wait for the report. */
const premature = /intruder|ticketed|planted|abused|guessed|^(?:They|It|Its|That|Each|With)\b|\b(?:same|it|as many)\b/i;

export function remarkOnNews({ rows, fresh, story }: News, notebook: Notebook, random: Random, most: number): string {
  if (rows === 0) return random.pick(["That found nothing.", "No events there.", "That came back empty."]);
  if (fresh.length === 0)
    return random.pick(["It shows up nowhere else in that time.", "Only what I had already.", "Nothing new there."]);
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
    const proof = bestOf(proofs);
    const canTell = !premature.test(fact.message) && notebook.canTell(fact);
    return canTell ? `${fact.message.replace(/\.$/, "")} (${proof.log_id}, ${clockOf(proof)}).` : shownBy(proof);
  });
  const alerted = story.filter(({ log_id }) => notebook.key.alert_log_ids.includes(log_id));
  const isFirstSight = alerted.length > 0 && alerted.length === notebook.proofsOf(notebook.key.alert_log_ids).length;
  const anchor = isFirstSight ? [`The alert's own event is ${bestOf(alerted).log_id}.`] : [];
  const said = [...anchor, ...findings.slice(0, most)];
  return said.length > 0 ? said.join(" ") : "That only adds detail to steps that I have.";
}

/** Of several logs that saw one step, the one that names an account says most. */
export function bestOf(proofs: readonly Seen[]): Seen {
  const sorted = inTimeOrder(proofs);
  const rank = ({ user, message }: Seen): number =>
    /Suricata|CommandLine=(?!powershell.exe )/.test(message) ? 3 : /LogonType=[47]\b/.test(message) ? 1 : user ? 2 : 0;
  return sorted.reduce((best, next) => (rank(next) > rank(best) ? next : best));
}

function clockOf({ timestamp }: Seen): string {
  return timestamp?.slice(11, 16) ?? "an unknown time";
}

function shownBy(event: Seen): string {
  const where = event.host ? ` on ${event.host}` : "";
  return `At ${clockOf(event)}${where}, ${event.log_id} shows \`${excerptOf(event.message)}\`.`;
}

function whenOf({ span, clue }: Lead): string {
  if (span === WHOLE_DAY) return "over the whole day";
  const moment = clue.seenIn === THE_ALERT ? THE_ALERT : new Date(clue.time).toISOString().slice(11, 16);
  const minutes = span[1] - span[0];
  const length =
    minutes > 60 ? `${minutes / 60} hours` : minutes === 60 ? "hour" : minutes === 1 ? "minute" : `${minutes} minutes`;
  return `in the ${length} ${span[0] < 0 ? "before" : "after"} ${moment}`;
}

function purposeOf({ span }: Lead, random: Random): string {
  if (span === WHOLE_DAY) return random.pick(["to see where it fits", "to get both cause and sequel", "for context"]);
  if (span[0] < 0) return random.pick(["to see what led to it", "to find the cause", "to trace it back"]);
  return random.pick(["to see what followed", "to learn how far it went", "to follow it forward"]);
}

function subjectOf({ clue, source, byName }: Lead, terse: boolean): string {
  const events = source ? `${source} events` : "events";
  const named =
    terse || clue.kind !== "term" || clue.seenIn === THE_ALERT ? clue.value : `${clue.value} (from ${clue.seenIn})`;
  if (byName) return `${events} that name ${named}`;
  return {
    host: `the ${events} on ${named}`,
    user: `the ${events} of ${named}`,
    term: `${events} with the ${clue.noun} ${named}`,
    moment: `all ${events}, on any host,`,
  }[clue.kind];
}

export function reasonToAnchor(lead: Lead, random: Random, terse: boolean): string {
  const opening = random.pick(["First I need the event behind the alert", "I'll start from what raised the alert"]);
  return `${opening}: ${subjectOf(lead, terse)} ${whenOf(lead)}.`;
}

export function reasonFor(lead: Lead, random: Random, terse: boolean): string {
  if (lead.offset) return random.pick(["The list was cut short, so I'll read on.", "There are more rows: next page."]);
  const question = `${subjectOf(lead, terse)} ${whenOf(lead)}`;
  if (terse) return `Next: ${question}.`;
  const opening = random.pick(["I'll list", "Now I want", "Next I'll look at", "Let me pull", "I'll check"]);
  return `${opening} ${question}, ${purposeOf(lead, random)}.`;
}
