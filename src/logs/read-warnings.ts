import type { Logger } from "../support/log.js";
import { grouped } from "../support/text.js";

const topics = {
  unread: "files that were left out",
  damage: "damage",
  unknown: "records of unknown shape",
  time: "how times were read",
};
const mostOfOneTopic = 5;

/** A folder may give the same warning for thousands of files, so the later ones are only counted. */
export class ReadWarnings {
  private readonly counts = new Map<keyof typeof topics, number>();

  constructor(private readonly log: Logger | undefined) {}

  add(topic: keyof typeof topics, message: string): void {
    const count = (this.counts.get(topic) ?? 0) + 1;
    this.counts.set(topic, count);
    if (count <= mostOfOneTopic) this.log?.warn(message);
    else this.log?.debug(message);
  }

  finish(): void {
    for (const [topic, count] of this.counts) {
      if (count > mostOfOneTopic)
        this.log?.warn(`And ${grouped(count - mostOfOneTopic)} more about ${topics[topic]}.`);
    }
  }
}
