import { z } from "zod";
import { pageArguments, tableOf } from "../../../engine/table.js";
import { defineTool } from "../../../engine/tool.js";
import { pairSorts } from "../corpus/scope.js";
import type { DetectionView } from "../corpus/view.js";
import { address, type DetectionTool, withinArgument } from "./arguments.js";
import { pairCells } from "./cells.js";

const name = "list_pairs";

export const listPairs: DetectionTool = {
  name,
  create: (defaultWithin) =>
    defineTool({
      name,
      description:
        "Lists who talked to whom: a row for each source and destination, with its counts, bytes, first and last time and main services. " +
        "The largest come first; with sort ts_start, the earliest.",
      input: z.strictObject({
        src_ip: address.optional(),
        dst_ip: address.optional(),
        sort: z.enum(pairSorts).default("flow_count"),
        within: withinArgument(defaultWithin),
        ...pageArguments(20, 200),
      }),
      async run(args, { unit, scopes }: DetectionView) {
        const { items, total } = await scopes[args.within].pairs(args, args.sort, args);
        return tableOf(items, pairCells(unit), { total, offset: args.offset }, ["dst_ip"]);
      },
    }),
};
