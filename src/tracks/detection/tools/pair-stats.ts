import { z } from "zod";
import { defineTool } from "../../../engine/tool.js";
import type { JsonObject } from "../../../support/json.js";
import type { DetectionView } from "../corpus/view.js";
import { rhythmOf } from "../rhythm.js";
import { address, type DetectionTool, withinArgument } from "./arguments.js";
import { fieldsOf, pairCells } from "./cells.js";

const name = "pair_stats";

export const pairStats: DetectionTool = {
  name,
  create: (defaultWithin) =>
    defineTool({
      name,
      description:
        "Gives one pair's totals and the rhythm of its flows: the gaps between their starts, in seconds. " +
        "gap_variation is the gaps' standard deviation over their mean: near 0 for a timer, 1 or more for chance and bursts. " +
        "regular_share is the share of gaps within a quarter of the median.",
      input: z.strictObject({
        src_ip: address,
        dst_ip: address,
        within: withinArgument(defaultWithin),
      }),
      async run(args, { unit, scopes }: DetectionView): Promise<JsonObject> {
        const scope = scopes[args.within];
        const [pair] = (await scope.pairs(args, "flow_count", { limit: 1, offset: 0 })).items;
        if (!pair) return { within: args.within, flow_count: 0 };
        return {
          within: args.within,
          ...fieldsOf(pair, pairCells(unit)),
          ...rhythmOf(await scope.startTimes(args)),
        };
      },
    }),
};
