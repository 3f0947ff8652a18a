import type { Seen } from "../../contestants/analyst.js";
import type { Alert } from "../../episode.js";

/** Something that the conversation has shown, and that can be asked about. */
export interface Clue {
  kind: "host" | "user" | "term" | "moment";
  value: string;
  /** What to call a term, such as "file". */
  noun: string;
  /** Where it was seen: an event's id, or `THE_ALERT`. */
  seenIn: string;
  /** Of that event. Periods are counted from it. */
  time: number;
}

export const THE_ALERT = "the alert";

export interface KnownNames {
  hosts: ReadonlySet<string>;
  users: ReadonlySet<string>;
}

const terms: [noun: string, pattern: RegExp][] = [
  ["address", /\b\d{1,3}(?:\.\d{1,3}){3}\b/g],
  ["domain", /(?<![\w-])[a-z]+-[a-z]+\.example\b/g],
  ["logon session", /(?<=LogonId=)0x[0-9a-f]{5,}/g],
  ["session", /(?<=\bses=)\d{4,}/g],
  ["process", /(?<=ProcessId=|\bp?pid=)\d{4,}/g],
  ["access key", /\bAKIA\w+/g],
  ["bucket", /(?<=bucketName=|the bucket )[\w-]+/g],
  ["pod", /(?<=namespace=\S+ name=|the pod )[\w-]+/g],
  ["commit", /(?<=commit=)\w+/g],
  [
    "file",
    /(?<![\w.-])[\w-]+\.(?:exe|dll|ps1|php|xlsm|docm|dmp|dat|7z|zip|sh|py|js|env|ini|conf|sql)\b/g,
  ],
];

/** Names found on every machine, which link no events. */
const tooCommon =
  /^(?:powershell|cmd|explorer|svchost|services|wsmprovhost|msedge|net|node|wscript|lsass|git|7z)\.exe$|^(?:SYSTEM|root|www-data)$/;

function cluesIn(
  text: string,
  named: (string | null)[],
  names: KnownNames,
  seenIn: string,
  time: number,
): Clue[] {
  const clues = new Map<string, Clue>();
  const add = (kind: Clue["kind"], value: string, noun: string): void => {
    if (!tooCommon.test(value)) clues.set(value, { kind, value, noun, seenIn, time });
  };
  for (const word of [...named, ...text.split(/[^\w-]+/)]) {
    if (word && names.hosts.has(word)) add("host", word, "host");
    else if (word && names.users.has(word)) add("user", word, "account");
  }
  for (const [noun, pattern] of terms) {
    for (const value of text.match(pattern) ?? []) add("term", value, noun);
  }
  add("moment", "", "moment");
  return [...clues.values()];
}

export function cluesInEvent(event: Seen, names: KnownNames): Clue[] {
  const { log_id, message, host, user, timestamp } = event;
  const time = Date.parse(timestamp ?? "");
  return cluesIn(message, [host, user], names, log_id, time);
}

export function cluesInAlert(alert: Alert, names: KnownNames): Clue[] {
  const { description, host, user, timestamp } = alert;
  return cluesIn(description, [host, user], names, THE_ALERT, Date.parse(timestamp ?? ""));
}

const caller =
  /(?:ipAddress=|sourceIP\w*=|client=| from |\]: (?:\w+\/)?|Zeek http )(\d+\.\d+\.\d+\.\d+)/i;

/** The address from which a logon, a request or a mail came. */
export function callerIn({ message }: Seen): string | undefined {
  return caller.exec(message)?.[1];
}
