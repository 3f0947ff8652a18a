import { isIP } from "node:net";
import ipaddr from "ipaddr.js";
import { z } from "zod";
import { defineTool, ToolError } from "../../../engine/tool.js";
import { knownParts } from "./asset-context.js";
import { nameArgument } from "./event-filter.js";
import { shortName } from "./event-table.js";
import { addressKey } from "./names.js";
import type { InvestigationView } from "./view.js";

const internalRanges = ["private", "uniqueLocal", "loopback", "linkLocal"];

export const enrichIp = defineTool({
  name: "enrich_ip",
  description:
    "An address's owner, reputation and the day it was first seen, or the company's host that has it. " +
    "Reputation is often unknown and can be wrong.",
  input: z.strictObject({ ip: nameArgument }),
  run({ ip: written }, view: InvestigationView) {
    const ip = addressKey(written);
    const [, record] =
      Object.entries(view.episode.ioc_enrichment).find(([known]) => addressKey(known) === ip) ?? [];
    const isAddress = isIP(ip) !== 0 && ipaddr.isValid(ip);
    if (!isAddress && !record)
      throw new ToolError("ip must be one IPv4 or IPv6 address, without a port.");
    const host = isAddress ? view.host(ip) : undefined;
    return {
      ip,
      internal:
        host !== undefined || (isAddress && internalRanges.includes(ipaddr.parse(ip).range())),
      ...(host && { host: shortName(host.name) }),
      owner: shortName(host?.owner ?? null),
      reputation: "unknown",
      first_seen: null,
      ...knownParts(record ?? {}),
    };
  },
});
