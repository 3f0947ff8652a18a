import { z } from "zod";
import { pageArguments, tableOf } from "../../../engine/table.js";
import { defineTool } from "../../../engine/tool.js";
import type { DetectionView } from "../corpus/view.js";
import { address, type DetectionTool, withinArgument } from "./arguments.js";
import { flowCells } from "./cells.js";

const name = "get_pair_timeline";

export const getPairTimeline: DetectionTool = {
  name,
  create: (defaultWithin) =>
    defineTool({
      name,
      description:
        "Lists the flows from one source to one destination in time order, each with its flow_id.",
      input: z.strictObject({
        src_ip: address,
        dst_ip: address,
        within: withinArgument(defaultWithin),
        ...pageArguments(50, 500),
      }),
      async run(args, { unit, scopes }: DetectionView) {
        const { items, total } = await scopes[args.within].flows(args, args);
        return tableOf(items, flowCells(unit, items), { total, offset: args.offset }, ["flow_id"]);
      },
    }),
};
