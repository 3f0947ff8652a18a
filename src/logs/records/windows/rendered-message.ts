import type { JsonObject } from "../../../support/json.js";
import { fieldOfLabel } from "./message-labels.js";
import type { SystemValues } from "./windows-fields.js";

const scriptBlock =
  /^Creating Scriptblock text \((\d+) of (\d+)\):\r?\n(.*)\n\r?\nScriptBlock ID: (\S+)\s+Path:(.*)$/s;

/** A command may hold lines that look like fields, so only the field that follows it ends it. */
const fieldsAfterCommands: [string, string][] = [
  ["CommandLine", "CurrentDirectory"],
  ["ParentCommandLine", "ParentUser"],
];

/** The event data that a message shows, for shipments that carry nothing else. Only Sysmon's needn't be English. */
export function dataInMessage(
  { id, channel, provider }: SystemValues,
  message: string | null,
): JsonObject {
  if (message === null) return {};
  // An export may have kept only the time, the id and the message.
  const isUnfiled = channel === null && provider === null;
  if (isUnfiled ? message.includes("\nUtcTime: ") : /sysmon/i.test(`${channel} ${provider}`))
    return sysmonData(message);
  if (id === "4104") return scriptBlockData(message);
  const isSecurity = /^security$/i.test(channel ?? "") || /security.auditing/i.test(provider ?? "");
  return isSecurity || isUnfiled || id === "7045" ? labelledData(Number(id), message) : {};
}

/** After the title, each line is `Name: value`, or more of the value before it. */
function sysmonData(message: string): JsonObject {
  const data: Record<string, string> = {};
  const closingFields = new Map(
    fieldsAfterCommands.filter(([, next]) => message.includes(`\n${next}: `)),
  );
  let last: string | undefined;
  for (const line of message.split(/\r?\n/)) {
    const [, name, value = ""] = /^([A-Z][A-Za-z\d]+):(?: (.*))?$/s.exec(line) ?? [];
    const isInCommand =
      last !== undefined && closingFields.has(last) && name !== closingFields.get(last);
    if (name !== undefined && !isInCommand && !Object.hasOwn(data, name)) {
      data[name] = value;
      last = name;
    } else if (last !== undefined) {
      data[last] += `\n${line}`;
    }
  }
  return data;
}

function scriptBlockData(message: string): JsonObject {
  const [, MessageNumber, MessageTotal = "", text = "", ScriptBlockId = "", path = ""] =
    scriptBlock.exec(message) ?? [];
  if (MessageNumber === undefined) return {};
  return {
    MessageNumber,
    MessageTotal,
    ScriptBlockText: text.replace(/\r$/, ""),
    ScriptBlockId,
    Path: path.trim(),
  };
}

/** Lines of `Label: value`, indented under headings such as `Subject:` and `New Logon:`. */
function labelledData(id: number, message: string): JsonObject {
  const data: JsonObject = {};
  let section = "";
  for (const line of message.split(/\r?\n/)) {
    const colon = line.indexOf(":");
    if (colon < 0) continue;
    const label = line.slice(0, colon).trim();
    const value = line.slice(colon + 1).trim();
    if (!/^\s/.test(line)) section = value === "" ? label : "";
    const name = value === "" ? undefined : fieldOfLabel(id, section, label);
    if (name !== undefined) data[name] ??= value;
  }
  return data;
}
