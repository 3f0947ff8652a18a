import { uuid } from "../world/identifiers.js";
import type { Account, Outsider } from "../world/model.js";
import type { Recorder } from "../world/recorder.js";
import { iso } from "../world/time.js";
import { type Fields, pairs } from "./message.js";

export interface EntraRecord {
  category: "SignInLogs" | "AuditLogs";
  operationName: string;
  resultType: number;
  user: Account;
  from: Outsider;
  shown: Fields;
  properties: Fields;
}

export function entra(
  log: Recorder,
  { category, operationName, resultType, user, from, shown, properties }: EntraRecord,
): void {
  const { tenantId } = log.company;
  const correlationId = uuid(log.random);
  const timeKey = category === "SignInLogs" ? "createdDateTime" : "activityDateTime";
  log.write({
    source: "azure",
    host: null,
    user: user.name,
    src_ip: from.ip,
    dst_ip: null,
    message: `Entra ID ${operationName} by ${user.name}: ${pairs({ ipAddress: from.ip, location: from.record.country, ...shown })}`,
    fields: {
      time: iso(log.now),
      resourceId: `/tenants/${tenantId}/providers/Microsoft.aadiam`,
      operationName,
      operationVersion: "1.0",
      category,
      tenantId,
      resultType: String(resultType),
      resultSignature: "None",
      durationMs: 0,
      callerIpAddress: from.ip,
      correlationId,
      identity: user.name,
      Level: 4,
      location: from.record.country,
      properties: { id: uuid(log.random), [timeKey]: iso(log.now), correlationId, ...properties },
    },
  });
}
