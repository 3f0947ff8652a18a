// A scripted agent for the detection track: a source that calls many silent destinations is scanning.
import { json } from "node:stream/consumers";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

type Table = { columns?: string[]; rows?: unknown[][]; shared?: Record<string, unknown> };

// A real agent gives the prompt and the brief to its model.
const { answer_tool } = (await json(process.stdin)) as {
  prompt: string;
  brief: object;
  answer_tool: string;
};
const client = new Client({ name: "example", version: "1" });
await client.connect(
  new StreamableHTTPClientTransport(new URL(process.env.SOCBENCH_MCP_URL ?? "")),
);

const listed = await client.callTool({ name: "list_pairs", arguments: { limit: 200 } });
const { columns = [], rows = [], shared } = listed.structuredContent as Table;
const pairs = rows.map((row) => ({
  ...shared,
  ...Object.fromEntries(columns.map((name, i) => [name, row[i]])),
}));
const silent = pairs.filter((pair) => pair.bytes_in === 0).map((pair) => pair.dst_ip);
const finding =
  silent.length >= 10
    ? { verdict: "malicious", malicious_destinations: silent }
    : { verdict: "benign" };
const rationale = `${silent.length} destinations never replied.`;
await client.callTool({ name: answer_tool, arguments: { ...finding, confidence: 0.7, rationale } });

await client.close();
console.log(JSON.stringify({ cost_usd: 0 })); // Without this line, the cost is unknown.
