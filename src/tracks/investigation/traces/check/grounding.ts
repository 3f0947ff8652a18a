import { isObject, type Json } from "../../../../support/json.js";
import type { Episode } from "../../episode.js";
import type { ChatMessage } from "../trace.js";

const word = /[\w-]+(?:\.[\w-]+)*/g;

/** Addresses, domains, files, and ids of events, tickets, sessions and keys, whether or not the world has them. */
const nameShape =
  /^(?:\d+(?:\.\d+){3}|[\w.-]+\.(?:example|exe|dll|ps1|php|xlsm|docm|dmp)|ev[0-9a-f]{7}|chg\d+|0x[0-9a-f]{4,}|akia\w+)$/;

/** Arguments that can hold nothing but a name. */
const namingKeys = new Set(
  "host user ip log_id log_ids timeline target compromised_hosts compromised_users".split(" "),
);

/** Accounts named by an everyday word, which a sentence may use as that. */
const everyday = /^(?:deploy|backup|root|system|admin|administrator)$/;

function wordsIn(text: string): string[] {
  return text.toLowerCase().match(word) ?? [];
}

function visit(value: Json, key: string, take: (text: string, key: string) => void): void {
  if (typeof value === "string") take(value, key);
  else if (Array.isArray(value)) for (const item of value) visit(item, key, take);
  else if (isObject(value)) for (const [name, inner] of Object.entries(value)) visit(inner, name, take);
}

function parsed(text: string): Json {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return text;
  }
}

/**
 * The names that the assistant uses before the brief or a tool's result has shown them. It goes by the messages, and
 * asks the world only which words are hosts and accounts. With `isStrict`, any word of a log search counts as a name.
 */
export function ungroundedNames(messages: readonly ChatMessage[], episode: Episode, isStrict: boolean): string[] {
  const { hosts, users } = episode.asset_inventory;
  const assets = new Set(
    [...hosts, ...users].map(({ name }) => name.toLowerCase()).filter((name) => !everyday.test(name)),
  );
  const shown = new Set<string>();
  const ungrounded = new Set<string>();
  const show = (text: string): void => {
    for (const one of wordsIn(text)) {
      if (shown.has(one)) continue;
      shown.add(one);
      // A host is shown by its full name, a domain by a name below it, and an account by a file named after it.
      if (!one.includes(".") || /^[\d.]+$/.test(one)) continue;
      const parts = one.split(".");
      for (let i = 0; i < parts.length; i++) shown.add(parts[i] as string).add(parts.slice(i).join("."));
    }
  };
  const use = (text: string, isAllNames: boolean): void => {
    for (const one of wordsIn(text)) {
      if (!shown.has(one) && (isAllNames || assets.has(one) || nameShape.test(one))) ungrounded.add(one);
    }
  };
  for (const { role, content, tool_calls = [] } of messages) {
    if (role === "user" || role === "tool") show(content.replace(/\\./g, " "));
    if (role !== "assistant") continue;
    use(content, false);
    for (const { function: call } of tool_calls) {
      const searches = isStrict && call.name === "search_logs";
      visit(parsed(call.arguments), "", (text, key) => use(text, namingKeys.has(key) || (searches && key === "query")));
    }
  }
  return [...ungrounded];
}
