import { isObject, type Json, type JsonObject } from "../../../support/json.js";
import { objectAt, textAt, without } from "../values.js";
import { dataInEcs } from "./ecs-names.js";
import { fieldsOfXml } from "./event-xml.js";
import { dataInMessage } from "./rendered-message.js";
import { windowsFields } from "./windows-fields.js";
import { windowsRecord } from "./windows-record.js";

const liftedKeys = new Set(["event_data", "user_data", "message"]);

/** Winlogbeat and Elastic Agent: version 6 without `winlog`, later ones with it, and after the ECS pipelines. */
export const winlogbeat = windowsRecord({
  name: "winlogbeat",
  fromObject(written) {
    const hasDottedKeys =
      written["winlog.channel"] !== undefined || written["winlog.event_id"] !== undefined;
    const record = hasDottedKeys ? withWinlogNested(written) : written;
    const winlog = isObject(record.winlog) ? record.winlog : undefined;
    if (!winlog && (record.event_id === undefined || record.computer_name === undefined))
      return undefined;
    const holder = winlog ?? record;
    const system = {
      // Kibana's CSV groups the digits of numbers.
      id: (textAt(holder, "event_id") ?? textAt(record, "event.code"))?.replace(",", "") ?? null,
      channel: textAt(holder, "channel", "log_name"),
      provider: textAt(holder, "provider_name", "source_name") ?? textAt(record, "event.provider"),
      computer: textAt(holder, "computer_name") ?? textAt(record, "host.name"),
    };
    const header = without(record, liftedKeys);
    if (winlog) header.winlog = without(winlog, liftedKeys);
    const message = textAt(record, "message");
    if (message !== null) header.Message = message;

    const original = fieldsOfXml(textAt(record, "event.original") ?? "");
    if (original) return { ...header, ...original };
    // The pipelines move event data to ECS names and respell some of it, so the message is the better witness.
    const data = {
      ...(winlog && dataInEcs(system, record)),
      ...dataInMessage(system, message),
      ...withUnnamedData(objectAt(holder, "event_data")),
      ...objectAt(holder, "user_data"),
    };
    return windowsFields(system, header, data);
  },
});

/** Winlogbeat numbers the values that have no name. */
function withUnnamedData(data: JsonObject): JsonObject {
  const values: Json[] = [];
  for (let i = 1; data[`param${i}`] !== undefined; i++) values.push(data[`param${i}`] as Json);
  return values.length > 0 ? { ...data, Data: values.join("\n") } : data;
}

/** Kibana's CSV and search hits spell paths with dots, and the CSV has a dash for a missing value. */
function withWinlogNested(flat: JsonObject): JsonObject {
  const record: JsonObject = {};
  const winlog: JsonObject = {};
  const data: JsonObject = {};
  for (const [key, value] of Object.entries(flat)) {
    if (value === "-") continue;
    const [, inData, inWinlog] = /^winlog\.(?:(?:event|user)_data\.(.+)|(.+))$/.exec(key) ?? [];
    if (inData !== undefined) data[inData] = value;
    else if (inWinlog !== undefined) winlog[inWinlog] = value;
    else record[key] = value;
  }
  return { ...record, winlog: { ...winlog, event_data: data } };
}
