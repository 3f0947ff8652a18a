import { z } from "zod";
import { tableOf } from "../../../engine/table.js";
import { defineTool } from "../../../engine/tool.js";
import type { DetectionView } from "../corpus/view.js";
import type { DetectionTool } from "./arguments.js";
import { flowCells } from "./cells.js";

const name = "get_flows";

export const getFlows: DetectionTool = {
  name,
  create: () =>
    defineTool({
      name,
      description:
        "Gives the flows with these ids, in time order, and lists the ids that this network doesn't have.",
      input: z.strictObject({
        flow_ids: z.array(z.number().int().min(0)).min(1).max(500),
        offset: z.number().int().min(0).default(0),
      }),
      async run({ flow_ids, offset }, { unit, flows, scopes }: DetectionView) {
        const missing = new Set(flow_ids);
        const found = flows.filter((flow) => missing.delete(flow.flow_id));
        const outsideUnit = await scopes.capture.flowsById([...missing]);
        found.push(...outsideUnit.filter((flow) => missing.delete(flow.flow_id)));
        const page = found.sort((a, b) => a.flow_id - b.flow_id).slice(offset);
        return {
          ...tableOf(page, flowCells(unit, page), { total: found.length, offset }, ["flow_id"]),
          not_found: [...missing],
        };
      },
    }),
};
