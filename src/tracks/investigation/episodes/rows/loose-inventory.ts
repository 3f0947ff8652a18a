import { isObject, type Json, type JsonObject } from "../../../../support/json.js";
import { hostRecordSchema, ipRecordSchema, userRecordSchema } from "../../episode.js";
import { CRITICALITIES } from "../../vocabulary.js";
import {
  asList,
  eachOf,
  firstKey,
  type Loose,
  type RowContext,
  timeIn,
  withoutNulls,
} from "./loose.js";

const hostNames = ["name", "host", "hostname", "host_name", "asset", "asset_id"];
const userNames = ["name", "user", "username", "user_name", "account", "user_id"];
const addressNames = ["ip", "address", "ip_address", "indicator", "ioc", "value"];
const sections = ["hosts", "assets", "users", "change_tickets"];

/** Takes `{hosts, users}` or the hosts alone, each as a list or by name. */
export function looseInventory(inventory: Loose, context: RowContext): unknown {
  if (inventory === undefined) return {};
  if (typeof inventory !== "object") return inventory;
  if (isObject(inventory) && sections.some((key) => key in inventory)) {
    return {
      hosts: eachOf(listed(inventory.hosts ?? inventory.assets, hostNames), looseHost),
      users: eachOf(listed(inventory.users, userNames), looseUser),
      change_tickets: eachOf(inventory.change_tickets ?? [], (ticket, i) =>
        looseTicket(ticket, i, context),
      ),
    };
  }
  const assets = listed(inventory, hostNames) as Json[];
  const isUser = (asset: Json): boolean =>
    isObject(asset) &&
    (asset.name === null || /^(user|account)$/i.test(String(asset.type ?? asset.kind)));
  return {
    hosts: assets.filter((asset) => !isUser(asset)).map(looseHost),
    users: (listed(assets.filter(isUser), userNames) as Json[]).map(looseUser),
  };
}

/** Takes records by address or as a list, and a bare word for a reputation. */
export function looseEnrichment(enrichment: Loose): unknown {
  if (isObject(enrichment) && Object.keys(enrichment).join() === "ips")
    return looseEnrichment(enrichment.ips);
  const records = listed(enrichment, addressNames, "reputation");
  if (
    !Array.isArray(records) ||
    !records.every((record) => isObject(record) && record.name !== null)
  )
    return records;
  return Object.fromEntries(
    (records as JsonObject[]).map(({ name, ...record }) => {
      const reputation = String(firstKey(record, ["reputation", "verdict"]) ?? "unknown");
      const [known, rest] = sorted(record, ipRecordSchema.shape, [...addressNames, "verdict"]);
      return [name, { ...known, reputation: rest === "" ? reputation : `${reputation} (${rest})` }];
    }),
  );
}

/** Records with a `name`. A bare text stands for the name in a list, and for `bareKey` under a name. */
function listed(value: Loose, nameKeys: string[], bareKey = "role"): Json {
  if (isObject(value)) {
    const entries = Object.entries(withoutNulls(value));
    return entries.map(([name, inner]) => ({
      ...(isObject(inner) ? inner : { [bareKey]: inner }),
      name,
    }));
  }
  return eachOf(value ?? [], (item) => ({
    ...(isObject(item) && item),
    name: firstKey(item, nameKeys) ?? null,
  })) as Json;
}

function looseTicket(ticket: Json, index: number, context: RowContext): Json {
  if (!isObject(ticket)) return ticket;
  const time = (key: string): Json =>
    timeIn(ticket[key], `asset_inventory.change_tickets.${index}.${key}`, context);
  return {
    ...withoutNulls(ticket),
    window_start: time("window_start"),
    window_end: time("window_end"),
  };
}

function looseHost(host: Json): JsonObject {
  const { ip, ip_address, ...rest } = host as JsonObject;
  return looseAsset({ ...rest, ip: ip ?? ip_address ?? null }, hostRecordSchema.shape, hostNames);
}

function looseUser(user: Json): JsonObject {
  const record = user as JsonObject;
  const lists = {
    groups: asList(record.groups) ?? null,
    usual_hosts: asList(record.usual_hosts) ?? null,
  };
  return looseAsset({ ...record, ...lists }, userRecordSchema.shape, userNames);
}

/** What our records have no key for is kept as words, since the other benchmark's agents could read it too. */
function looseAsset(
  { criticality, ...asset }: JsonObject,
  shape: object,
  nameKeys: string[],
): JsonObject {
  const level = CRITICALITIES.find((known) => known === String(criticality).toLowerCase());
  const [known, rest] = sorted(
    { ...asset, rated: level ? null : (criticality ?? null) },
    shape,
    nameKeys,
  );
  const usual = [known.usual_behaviour, rest].filter(Boolean).join("; ");
  return { ...known, criticality: level ?? null, ...(rest !== "" && { usual_behaviour: usual }) };
}

function sorted(
  record: JsonObject,
  shape: object,
  used: string[],
): [known: JsonObject, rest: string] {
  const entries = Object.entries(withoutNulls(record));
  const rest = entries
    .filter(([key]) => !Object.hasOwn(shape, key) && !used.includes(key))
    .map(([key, value]) => `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`);
  return [
    Object.fromEntries(entries.filter(([key]) => Object.hasOwn(shape, key))),
    rest.join("; "),
  ];
}
