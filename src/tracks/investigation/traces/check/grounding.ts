import { isObject, type Json } from "../../../../support/json.js";
import type { Episode } from "../../episode.js";
import type { ChatMessage } from "../trace.js";

const word = /[\w-]+(?:\.[\w-]+)*/g;

/**
 * Addresses, domains, files, and ids of events, tickets, sessions and keys, whether or not the
 * world has them.
 */
const nameShape =
  /^(?:\d+(?:\.\d+){3}|[\w.-]+\.(?:example|exe|dll|ps1|php|xlsm|docm|dmp)|ev[0-9a-f]{7}|chg\d+|0x[0-9a-f]{4,}|akia\w+)$/;

/** Arguments that can hold nothing but a name. */
const namingKeys = new Set(
  "host user ip log_id log_ids timeline target compromised_hosts compromised_users".split(" "),
);

/** Account names that are also ordinary words, and so prove nothing when a sentence uses them. */
const everydayWord = /^(?:deploy|backup|root|system|admin|administrator)$/;

function wordsIn(text: string): string[] {
  return text.toLowerCase().match(word) ?? [];
}

function forEachString(
  value: Json,
  key: string,
  onString: (text: string, key: string) => void,
): void {
  if (typeof value === "string") onString(value, key);
  else if (Array.isArray(value)) for (const item of value) forEachString(item, key, onString);
  else if (isObject(value)) {
    for (const [name, inner] of Object.entries(value)) forEachString(inner, name, onString);
  }
}

function parsed(text: string): Json {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return text;
  }
}

/**
 * The names that the assistant uses before the brief or a tool's result has shown them.
 * The episode only says which words are hosts and accounts.
 * With `isStrict`, every word of a log search counts as a name.
 */
export function ungroundedNames(
  messages: readonly ChatMessage[],
  episode: Episode,
  isStrict: boolean,
): string[] {
  const { hosts, users } = episode.asset_inventory;
  const assetNames = [...hosts, ...users].map(({ name }) => name.toLowerCase());
  const assets = new Set(assetNames.filter((name) => !everydayWord.test(name)));
  const shown = new Set<string>();
  const ungrounded = new Set<string>();
  const show = (text: string): void => {
    for (const one of wordsIn(text)) {
      if (shown.has(one)) continue;
      shown.add(one);
      // A dotted name also shows its parts: a host's short name, a parent domain, an account in a
      // file name.
      if (!one.includes(".") || /^[\d.]+$/.test(one)) continue;
      const parts = one.split(".");
      for (let i = 0; i < parts.length; i++) {
        shown.add(parts[i] as string).add(parts.slice(i).join("."));
      }
    }
  };
  const use = (text: string, isAllNames: boolean): void => {
    for (const one of wordsIn(text)) {
      const isName = isAllNames || assets.has(one) || nameShape.test(one);
      if (isName && !shown.has(one)) ungrounded.add(one);
    }
  };
  for (const { role, content, tool_calls = [] } of messages) {
    if (role === "user" || role === "tool") show(content.replace(/\\./g, " "));
    if (role !== "assistant") continue;
    use(content, false);
    for (const { function: call } of tool_calls) {
      const searches = isStrict && call.name === "search_logs";
      forEachString(parsed(call.arguments), "", (text, key) => {
        const isAllNames = namingKeys.has(key) || (searches && key === "query");
        use(text, isAllNames);
      });
    }
  }
  return [...ungrounded];
}
