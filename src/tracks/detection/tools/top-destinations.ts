import { z } from "zod";
import { pageArguments, tableOf } from "../../../engine/table.js";
import { defineTool } from "../../../engine/tool.js";
import type { DetectionView } from "../corpus/view.js";
import { address, type DetectionTool, withinArgument } from "./arguments.js";
import { volumeCells } from "./cells.js";

const name = "top_destinations";

export const topDestinations: DetectionTool = {
  name,
  create: (defaultWithin) =>
    defineTool({
      name,
      description: "Lists the destinations to which a host opened the most flows.",
      input: z.strictObject({
        host: address,
        within: withinArgument(defaultWithin),
        ...pageArguments(10, 100),
      }),
      async run(args, { scopes }: DetectionView) {
        const filter = { src_ip: args.host };
        const { items, total } = await scopes[args.within].pairs(filter, "flow_count", args);
        const place = { total, offset: args.offset };
        return tableOf(
          items,
          { dst_ip: (pair) => pair.dst_ip, ...volumeCells, services: (pair) => pair.services },
          place,
          ["dst_ip"],
        );
      },
    }),
};
