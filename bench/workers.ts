import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { withScratch } from "../src/support/scratch.js";
import type { BenchRow } from "./bench-row.js";
import { cli } from "./paths.js";
import { startRedis } from "./redis-server.js";

const replyMs = 1000;
const concurrency = 4;
const attemptsForEachWorker = 80;

const answer = {
  name: "submit_assessment",
  arguments: JSON.stringify({ verdict: "benign", confidence: 0.5, rationale: "Scripted." }),
};
const reply = JSON.stringify({
  choices: [
    {
      finish_reason: "tool_calls",
      message: { role: "assistant", tool_calls: [{ id: "1", type: "function", function: answer }] },
    },
  ],
  usage: { prompt_tokens: 3000, completion_tokens: 30 },
});

/** Throughput as a slow scripted model on loopback sees it: its calls, over the time from the first call to the last reply. */
export function benchWorkers(): Promise<BenchRow[]> {
  return withScratch(async (cwd) => {
    let arrivals: number[] = [];
    const model = createServer((request, response) => {
      arrivals.push(performance.now());
      request.resume();
      setTimeout(() => response.setHeader("content-type", "application/json").end(reply), replyMs);
    });
    await once(model.listen(0, "127.0.0.1"), "listening");
    const base_url = `http://127.0.0.1:${(model.address() as AddressInfo).port}/v1`;
    const slow = {
      type: "openai_compatible",
      base_url,
      model: "slow",
      max_concurrency: concurrency,
      price: { input: 1, output: 1 },
    };
    writeFileSync(join(cwd, "slow.yaml"), JSON.stringify({ providers: { slow } }));
    const redis = await startRedis();
    const shared = ["--config", "slow.yaml", "--queue", redis.url];

    async function throughput(count: number): Promise<number> {
      const workers = Array.from({ length: count }, () =>
        spawn(process.execPath, [cli, "worker", ...shared, "--concurrency", String(concurrency)], {
          cwd,
        }),
      );
      try {
        await Promise.all(workers.map((worker) => once(worker.stderr, "data")));
        arrivals = [];
        const order = [
          "--providers",
          "slow",
          "--personas",
          "soc_analyst",
          "--mode",
          "full",
          "--limit",
          String(count * attemptsForEachWorker),
        ];
        await promisify(execFile)(process.execPath, [cli, "run", ...shared, ...order], { cwd });
        return (1000 * arrivals.length) / (Math.max(...arrivals) - Math.min(...arrivals) + replyMs);
      } finally {
        await Promise.all(workers.map((worker) => worker.kill() && once(worker, "exit")));
      }
    }

    try {
      const [one, four] = [await throughput(1), await throughput(4)];
      const measured = `${(four / one).toFixed(2)} × (${four.toFixed(1)} against ${one.toFixed(1)} attempts a second)`;
      return [
        {
          work: `Four workers against one, ${concurrency} calls of ${replyMs} ms at once each`,
          target: "≥ 3.5 ×",
          measured,
        },
      ];
    } finally {
      await redis.stop();
      model.closeAllConnections();
      model.close();
    }
  });
}
