import type { Json, JsonObject } from "../../../support/json.js";
import { textAt } from "../values.js";

const sysmonChannel = "Microsoft-Windows-Sysmon/Operational";
const sysmonProvider = "Microsoft-Windows-Sysmon";
const auditingProvider = "Microsoft-Windows-Security-Auditing";

/** What every Windows event has, however it was shipped. */
export interface SystemValues {
  id: string | null;
  channel: string | null;
  provider: string | null;
  computer: string | null;
}

/**
 * The flat fields of a Windows event: `EventID`, `Channel`, `Provider_Name`, `Computer`, the rest of its header, and
 * its event data. Gives nothing if the id is no event code.
 */
export function windowsFields(
  system: SystemValues,
  header: JsonObject,
  data: JsonObject = {},
): JsonObject | undefined {
  if (system.id === null || !/^\d{1,10}$/.test(system.id)) return undefined;
  const provider = providerOf(system);
  const channel = system.channel ?? channelOf(provider);
  const fields: JsonObject = { ...header, EventID: Number(system.id) };
  if (channel !== null) fields.Channel = channel;
  if (provider !== null) fields.Provider_Name = provider;
  if (system.computer !== null) fields.Computer = system.computer;
  for (const name in data) {
    // Rules name event data, such as the `Channel` that event 104 cleared, so the header's value gives way.
    if (Object.hasOwn(fields, name)) fields[`System_${name}`] = fields[name] as Json;
    fields[name] = asText(data[name] as Json);
  }
  return fields;
}

/** A value of the header, even where event data has taken its name. */
export function headerText(fields: JsonObject, name: string): string | null {
  return textAt(fields, `System_${name}`, name);
}

/** XML has only text, so every shipment's event data becomes text. */
function asText(value: Json): Json {
  if (value === null) return "";
  return typeof value === "object" ? value : String(value);
}

function providerOf({ provider, channel }: SystemValues): string | null {
  // Splunk and Event Viewer show this one provider by its title.
  if (provider?.startsWith("Microsoft Windows security auditing")) return auditingProvider;
  return provider ?? (channel === sysmonChannel ? sysmonProvider : null);
}

function channelOf(provider: string | null): string | null {
  if (provider === sysmonProvider) return sysmonChannel;
  return provider === auditingProvider ? "Security" : null;
}
