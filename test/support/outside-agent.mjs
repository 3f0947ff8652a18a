// Scripted programs for the command provider: node outside-agent.mjs BEHAVIOUR [ARGUMENT]. Bare JSON-RPC starts quickest.
import { spawn } from "node:child_process";
import { appendFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { playPolicy } from "./outside-policy.mjs";

const [behaviour, argument] = process.argv.slice(2);
const url = process.env.SOCBENCH_MCP_URL;
const assignment = await json(process.stdin);
const note = (entry) => appendFileSync(argument, `${JSON.stringify(entry)}\n`);

async function send(requests) {
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
    body: JSON.stringify(requests.map((request, id) => ({ jsonrpc: "2.0", id, ...request }))),
  });
  return [await response.json()].flat();
}

async function takeTurn(calls) {
  const replies = await send(
    calls.map(([name, args]) => ({ method: "tools/call", params: { name, arguments: args } })),
  );
  return replies.map(({ result }) => JSON.parse(result.content[0].text));
}

const answer = (even = true) => takeTurn([["answer", { even }]]);
const idle = "process.on('SIGTERM', () => {}); setTimeout(() => {}, 120000)";

function breed(...kinds) {
  const children = kinds.map((options) =>
    spawn(process.execPath, ["-e", idle], { stdio: "inherit", ...options }),
  );
  for (const child of children) child.unref();
  note([process.pid, ...children.map(({ pid }) => pid)]);
}

const behaviours = {
  async policy() {
    const [{ result }] = await send([{ method: "tools/list" }]);
    await playPolicy(assignment, result.tools, takeTurn);
  },
  async say() {
    await answer();
    console.log(argument);
  },
  async quit() {
    console.log(argument);
  },
  async echo() {
    const secrets = [
      process.env.VENDOR_TOKEN,
      process.env.DATABASE_URL,
      ...process.argv.slice(3),
    ].join(" ");
    await takeTurn([[secrets, { [secrets]: secrets }]]);
    console.log(JSON.stringify({ model: secrets }));
    console.error(secrets);
  },
  async witness() {
    const [digits] = await takeTurn([["digits", {}]]);
    await answer(true);
    const [second] = await answer(false);
    const guessed = await fetch(new URL("/mcp", url), { method: "POST" });
    const fromPage = await fetch(url, {
      method: "POST",
      headers: { origin: "http://page.invalid" },
    });
    note({
      url,
      assignment,
      digits,
      second,
      statuses: [guessed.status, fromPage.status],
      words: process.argv.slice(4),
    });
  },
  async crash() {
    console.log(`${"noise ".repeat(2e6)}\n{"cost_usd": 0.25}`);
    console.error(`${"noise ".repeat(2e6)}\nBad key ${process.env.AGENT_API_KEY}\u001b[2J`);
    process.exitCode = 7;
  },
  async hang() {
    process.on("SIGTERM", () => {});
    breed(
      {},
      ...(process.argv.includes("escapedProcesses")
        ? [{ detached: true }, { detached: true, env: {} }]
        : []),
    );
    console.error("Still thinking");
    setTimeout(() => {}, 120_000);
  },
  async abandon() {
    breed({}, { detached: true });
    await answer();
  },
};
await behaviours[behaviour]();
