/** @type {import("socbench").Plugin} */
export default function plugin(socbench) {
  const { z } = socbench;

  socbench.addTool("detection", {
    name: "largest_uploads",
    description: "Lists the unit's flows that sent the most bytes.",
    input: z.strictObject({ limit: z.number().int().min(1).max(50).default(5) }),
    run({ limit }, { flows }) {
      const largest = flows
        .toSorted((a, b) => (b.bytes_out ?? 0) - (a.bytes_out ?? 0))
        .slice(0, limit);
      // What stands under flow_id, dst_ip or service counts as shown, and so may be named in the answer.
      const cells = { flow_id: (flow) => flow.flow_id, bytes_out: (flow) => flow.bytes_out };
      return socbench.tableOf(largest, cells, { total: flows.length, offset: 0 }, ["flow_id"]);
    },
  });

  socbench.addPersona({
    name: "data_guardian",
    max_turns: 4,
    max_tool_calls: 6,
    wall_clock_seconds: 60,
    tools: ["list_pairs", "largest_uploads"],
    prompt: "# Your role\n\nYou watch for data that leaves the network.",
    playbook:
      "# Playbook\n\nStart with the largest uploads, and ask whether their destinations are usual.",
  });

  socbench.addDetector({
    name: "big_upload",
    load: () => ({
      name: "big_upload",
      kind: "detector",
      settings: { version: 1 },
      threshold: 0.5,
      score: ({ flows }) => flows.map((flow) => Math.min(1, (flow.bytes_out ?? 0) / 10e6)),
    }),
  });
}
