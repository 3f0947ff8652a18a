import { z } from "zod";
import { pageArguments, tableOf } from "../../../engine/table.js";
import { defineTool } from "../../../engine/tool.js";
import type { DetectionView } from "../corpus/view.js";
import { serviceOf } from "../flow.js";
import { address, type DetectionTool, withinArgument } from "./arguments.js";
import { volumeCells } from "./cells.js";

const name = "port_proto_matrix";

export const portProtoMatrix: DetectionTool = {
  name,
  create: (defaultWithin) =>
    defineTool({
      name,
      description:
        "Lists flows, bytes and destinations by service (protocol and destination port), the busiest first. scope narrows it to a source or a destination.",
      input: z.strictObject({
        scope: z
          .strictObject({
            src_ip: address.optional(),
            dst_ip: address.optional(),
          })
          .optional(),
        within: withinArgument(defaultWithin),
        ...pageArguments(50, 500),
      }),
      async run(args, { scopes }: DetectionView) {
        const { items, total } = await scopes[args.within].services(args.scope ?? {}, args);
        return tableOf(
          items,
          {
            service: serviceOf,
            ...volumeCells,
            distinct_destinations: (row) => row.distinct_destinations,
          },
          { total, offset: args.offset },
          ["service"],
        );
      },
    }),
};
