import { isObject } from "../../support/json.js";
import type { Envelope } from "./wrapper.js";

/** A result of Purview's audit search or of Search-UnifiedAuditLog. The other columns repeat `AuditData`. */
export const auditSearchResult: Envelope = (result) => {
  const { AuditData } = result;
  return typeof AuditData === "string" || isObject(AuditData)
    ? [{ content: AuditData, notes: result }]
    : undefined;
};
