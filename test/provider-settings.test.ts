import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { exportRun, run, verify } from "../src/index.js";
import { modelAt, pairCounter } from "./support/chat-model.js";
import { setEnvironment } from "./support/provider-trial.js";
import { standIn } from "./support/stand-in.js";
import { flowsCsv, twoSmallNetworks } from "./support/two-networks.js";
import { workspace } from "./support/workspace.js";

const space = workspace();
const dataset = space.write("flows.csv", flowsCsv(twoSmallNetworks(6)));
const order = { dataset, providers: ["paid"], personas: ["soc_analyst"], mode: "full", limit: 4 };

function textOfFiles(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((file) =>
    file.isFile(),
  );
  return files.map((file) => readFileSync(join(file.parentPath, file.name), "utf8")).join("\n");
}

it("books each call as it was served, and exports a bundle that verifies and holds no header's value", async () => {
  setEnvironment({ OPENROUTER_API_KEY: "dummy-key", GATEWAY_PASS: "planted-0123456789" });
  // Each call reads 2,000 tokens and writes 50.
  const outcomes = [
    { service_tier: "flex", dollars: 0.0021 },
    { service_tier: "default", dollars: 0.0042 },
    { service_tier: "flex", cost: 0.003, dollars: 0.003 },
  ];
  let dollars = 0;
  const server = await standIn((request, number) => {
    const outcome = outcomes[number % outcomes.length];
    dollars += outcome.dollars;
    const { body } = pairCounter(request);
    body.choices[0].message.content = `I was sent ${request.headers["x-gateway"]}.`;
    return {
      body: {
        ...body,
        service_tier: outcome.service_tier,
        usage: { ...body.usage, cost: outcome.cost },
      },
    };
  });
  const paid = modelAt(server, {
    type: "openrouter",
    service_tier: "flex",
    headers: { "X-Gateway": { env: "GATEWAY_PASS" } },
    price: { input: 2, output: 4, flex: { input: 1, output: 2 } },
  });
  const config = space.config({ providers: { paid } });
  const { dir, summary } = await run(config, order);
  expect(server.requests.length).toBeGreaterThan(outcomes.length);
  expect(summary.total_cost_usd).toBeCloseTo(dollars, 9);

  const bundle = await exportRun(config, dir, { out: space.path("bundle") });
  expect(await verify(config, bundle.path, { dataset })).toMatchObject({ differences: [] });
  for (const folder of [dir, bundle.path]) {
    expect(textOfFiles(folder)).toContain("I was sent [key]");
    expect(textOfFiles(folder)).not.toContain("planted");
  }
});

it("stops on cyber_policy with nothing graded as refused, and resumes", async () => {
  let isSuspended = true;
  const suspension = {
    status: 400,
    body: { error: { code: "cyber_policy", message: "Flagged." } },
  };
  const server = await standIn((request) => (isSuspended ? suspension : pairCounter(request)));
  const config = space.config({ providers: { paid: modelAt(server, { max_concurrency: 1 }) } });
  const { summary: stopped } = await run(config, order);
  expect(stopped).toMatchObject({
    complete: false,
    stopped_providers: { paid: expect.stringMatching(/suspended/) },
  });
  expect(server.requests).toHaveLength(1);

  isSuspended = false;
  const { summary } = await run(config, { resume: stopped.run_id });
  expect(summary.complete).toBe(true);
  expect(summary.scoring["paid/soc_analyst"].outcomes).toMatchObject({ answered: 4 });
});
