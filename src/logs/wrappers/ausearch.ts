import { lines } from "./lines.js";
import type { Wrapper } from "./wrapper.js";

const separator = /^(----$|time->)/;

/** What ausearch prints: auditd's lines, in groups under `----` and a time. */
export const ausearch: Wrapper = {
  holds: (head) =>
    separator.test(head[0] ?? "") && head.slice(1, 3).some((line) => /^(node|type)=/.test(line)),
  async *read(input, head, onDamage) {
    for await (const batch of lines.read(input, head, onDamage)) {
      yield batch.filter((line) => typeof line !== "string" || !separator.test(line));
    }
  },
};
