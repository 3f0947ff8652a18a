import { z } from "zod";
import { pageArguments, tableOf } from "../../../engine/table.js";
import { defineTool } from "../../../engine/tool.js";
import type { Popularity } from "../corpus/scope.js";
import type { DetectionView } from "../corpus/view.js";
import { serviceOf } from "../flow.js";
import { address, type DetectionTool, withinArgument } from "./arguments.js";

const name = "rarity_stats";

const popularityCells = {
  distinct_sources: (row: Popularity) => row.distinct_sources,
  flow_count: (row: Popularity) => row.flow_count,
};

export const rarityStats: DetectionTool = {
  name,
  create: () =>
    defineTool({
      name,
      description:
        "Lists the rarest services and destinations, by how many sources and flows in the whole capture use each. " +
        "scope keeps those that one source used; within unit, those that this unit used.",
      input: z.strictObject({
        scope: z.strictObject({ src_ip: address.optional() }).optional(),
        within: withinArgument("capture"),
        ...pageArguments(20, 200),
      }),
      async run({ scope, within, limit, offset }, { scopes }: DetectionView) {
        const usedBy = { src_ip: scope?.src_ip, unit: within === "unit" };
        const { services, destinations } = await scopes.capture.rarities(usedBy, { limit, offset });
        return {
          rarest_ports: tableOf(
            services.items,
            { service: serviceOf, ...popularityCells },
            { total: services.total, offset },
            ["service"],
          ),
          rarest_destinations: tableOf(
            destinations.items,
            { dst_ip: (row) => row.dst_ip, ...popularityCells },
            { total: destinations.total, offset },
            ["dst_ip"],
          ),
        };
      },
    }),
};
