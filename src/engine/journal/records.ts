import type { JsonObject } from "../../support/json.js";
import type {
  AttemptEnded,
  AttemptEvent,
  AttemptStarted,
  Journal,
  JournalEvent,
  TurnTaken,
} from "./events.js";

/** All that happened in one try of an attempt. */
export interface AttemptRecord {
  started: AttemptStarted;
  /** With all that was added to it. */
  brief: JsonObject;
  turns: TurnTaken[];
  ended: AttemptEnded;
  events: AttemptEvent[];
}

/** Gathers interleaved events into records. It holds only the attempts that are under way. */
export class RecordAssembler {
  private readonly open = new Map<string, Omit<AttemptRecord, "ended">>();

  /** Gives a record when the event ends one. */
  take(event: JournalEvent): AttemptRecord | undefined {
    // An attempt that a crash left open starts afresh.
    if (event.type === "sitting_started") this.open.clear();
    if (event.type === "attempt_started")
      this.open.set(event.attempt, {
        started: event,
        brief: event.brief,
        turns: [],
        events: [event],
      });
    if (event.type !== "brief_extended" && event.type !== "turn" && event.type !== "attempt_ended")
      return undefined;

    const record = this.open.get(event.attempt);
    if (!record) return undefined;
    record.events.push(event);
    if (event.type === "brief_extended") record.brief = { ...record.brief, ...event.addition };
    if (event.type === "turn") record.turns.push(event);
    if (event.type !== "attempt_ended") return undefined;
    this.open.delete(event.attempt);
    return { ...record, ended: event };
  }
}

/** A journal in memory, for attempts that belong to no run and are played one after another. */
export class Recorder implements Journal {
  private readonly assembler = new RecordAssembler();
  private record: AttemptRecord | undefined;

  append(event: JournalEvent): void {
    this.record = this.assembler.take(event) ?? this.record;
  }

  /** Of the attempt that ended last. */
  lastRecord(): AttemptRecord {
    if (!this.record) throw new Error("No attempt has left a record.");
    return this.record;
  }
}

/** Each attempt once, as it stands: a try that ended in an `error` comes only if no later one replaced it. */
export async function* finalRecords(
  events: AsyncIterable<JournalEvent>,
): AsyncGenerator<AttemptRecord> {
  const assembler = new RecordAssembler();
  const errors = new Map<string, AttemptRecord>();
  for await (const event of events) {
    const record = assembler.take(event);
    if (!record) continue;
    errors.delete(record.started.attempt);
    if (record.ended.outcome === "error") errors.set(record.started.attempt, record);
    else yield record;
  }
  yield* errors.values();
}

/** Passes events on, and has each observer take them as they go by. */
export async function* observed(
  events: AsyncIterable<JournalEvent>,
  ...observers: { take(event: JournalEvent): void }[]
): AsyncGenerator<JournalEvent> {
  for await (const event of events) {
    for (const observer of observers) observer.take(event);
    yield event;
  }
}
