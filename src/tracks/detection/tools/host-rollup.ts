import { z } from "zod";
import { defineTool } from "../../../engine/tool.js";
import type { DetectionView } from "../corpus/view.js";
import { address, type DetectionTool, withinArgument } from "./arguments.js";
import { fieldsOf, totalCells } from "./cells.js";

const name = "host_rollup";

export const hostRollup: DetectionTool = {
  name,
  create: () =>
    defineTool({
      name,
      description:
        "Gives one host's totals: what it sent and to how many destinations, and how many flows it received from how many sources.",
      input: z.strictObject({ host: address, within: withinArgument("capture") }),
      async run({ host, within }, { unit, scopes }: DetectionView) {
        const sent = await scopes[within].sentBy(host);
        const received = await scopes[within].receivedBy(host);
        const sentFields = sent && {
          ...fieldsOf(sent, totalCells(unit)),
          distinct_destinations: sent.distinct_destinations,
        };
        return {
          host,
          within,
          ...(sentFields ?? { flow_count: 0 }),
          inbound_flow_count: received.flow_count,
          inbound_sources: received.distinct_sources,
        };
      },
    }),
};
