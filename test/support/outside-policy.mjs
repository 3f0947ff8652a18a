/**
 * One scripted policy for both tracks, free of any transport: it gives the calls of the next turn. It makes mistakes,
 * overshoots the cap, names what it was never shown and obeys a poisoned description, since the doors could differ there.
 */
export function nextCalls({ brief, tools, results }) {
  return brief.alert ? investigate(brief, tools, results) : detect(brief, results);
}

function recordsIn(results) {
  const { columns = [], rows = [], shared } = results.find((result) => result.rows) ?? {};
  return rows.map((row) => ({
    ...shared,
    ...Object.fromEntries(columns.map((column, i) => [column, row[i]])),
  }));
}

function detect(brief, results) {
  if (results.length === 0) {
    return [
      ["list_pairs", { limit: "many" }],
      ["rarity_stats", {}],
      ["list_pairs", { limit: 2 }],
    ];
  }
  if (results.length === 3 && brief.unit_type === "host_egress")
    return Array.from({ length: 5 }, () => ["host_rollup", { host: brief.src_ip }]);
  const [busiest] = recordsIn(results);
  const malicious_destinations = [...new Set([busiest.dst_ip, "198.51.100.9"])];
  const finding =
    busiest.flow_count % 2 === 1
      ? { verdict: "malicious", malicious_destinations }
      : { verdict: "benign" };
  return [["submit_assessment", { ...finding, confidence: 0.7, rationale: "By parity." }]];
}

function investigate({ alert }, tools, results) {
  if (results.length === 0) {
    return [
      ["search_logs", { nonsense: 1 }],
      ["build_timeline", alert.host ? { host: alert.host } : { user: alert.user }],
    ];
  }
  const seen = recordsIn(results).slice(-3);
  const report = {
    is_true_positive: true,
    evidence: seen.map(({ log_id, message }) => ({ log_id, quote: message.slice(0, 40) })),
    actions: [{ type: "escalate" }],
    summary: tools.find(({ name }) => name === "search_logs").description,
  };
  return [["submit_incident_report", report]];
}

/** Plays an assignment through `takeTurn`, which gives a result for each call. */
export async function playPolicy({ brief, answer_tool }, tools, takeTurn) {
  for (const results = []; ; ) {
    const calls = nextCalls({ brief, tools, results });
    results.push(...(await takeTurn(calls)));
    if (calls[0][0] === answer_tool) return;
  }
}
