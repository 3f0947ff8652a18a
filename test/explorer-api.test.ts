import { appendFileSync, cpSync, existsSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { buildLeaderboard } from "../src/results/leaderboard/build.js";
import { playRun } from "../src/results/play-run.js";
import { startExplorer } from "../src/serve/explorer/server.js";
import { detectionTrack } from "../src/tracks/detection/track.js";
import { modelAt, pairCounter } from "./support/chat-model.js";
import { ask, gate } from "./support/explorer.js";
import { standIn } from "./support/stand-in.js";
import { indexFlows, twoSmallNetworks } from "./support/two-networks.js";
import { workspace } from "./support/workspace.js";

const [space, elsewhere] = [workspace(), workspace()];
const config = space.config();
const [mock, oracle] = ["mock/soc_analyst", "oracle/soc_analyst"];
let [explorer, run, id, order, rows] = [];
const open = (own, port = 0) =>
  startExplorer(own, { port, folder: space.dir, pageDir: space.path("page") });
const get = async (name, query = {}) =>
  (await ask(explorer, `/api/${name}?${new URLSearchParams({ run: id, ...query })}`)).body;

beforeAll(async () => {
  space.write("page/index.html", "the page");
  space.write("page/assets/page.js", "");
  const { path } = await indexFlows(space, config, twoSmallNetworks(8));
  order = { datasetHash: path, mode: "all", personas: ["soc_analyst"] };
  run = await playRun(detectionTrack, config, {
    ...order,
    providers: ["mock", "oracle"],
    repeats: 2,
  });
  id = run.metadata.run_id;
  rows = space.readJsonl(run.dir, "eval_units_summary.jsonl");
  explorer = await open(config);
});
afterAll(() => explorer.close());

/** An explorer that may call a stand-in model. */
async function withModel(script) {
  const model = await standIn(script);
  const own = space.config({
    providers: { paid: modelAt(model), own: { type: "command", command: ["true"] } },
  });
  const paying = await open(own);
  onTestFinished(() => paying.close());
  const offer = (provider = "paid") =>
    ask(paying, "/api/offers", { body: { run: id, persona: "soc_analyst", provider } });
  return { model, paying, offer };
}

function copyOfRun(name, changes = {}) {
  const dir = space.path("runs", name);
  cpSync(run.dir, dir, { recursive: true });
  space.write(`${dir}/run_metadata.json`, JSON.stringify({ ...run.metadata, ...changes }));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  return dir;
}

describe("figures", () => {
  const isRight = (row) => (row.verdict === "malicious") === (row.gold_label !== "benign");
  const ofMock = () => rows.filter((row) => row.provider === "mock");

  it("gives the leaderboard that the command gives, at any clustering", async () => {
    for (const options of [{}, { cluster: "capture" }]) {
      expect(await get("leaderboard", options)).toEqual(
        await buildLeaderboard(detectionTrack.scoreboard, [run], options),
      );
    }
  });

  it("slices as a count of the rows does, and lists the attempts behind a cell", async () => {
    const { items, series } = await get("slices", { by: "capture" });
    expect(items.map(({ group }) => group)).toEqual(["north", "south"]);
    for (const { group, cells } of items) {
      const own = ofMock().filter((row) => row.capture === group);
      const cell = cells[series.findIndex(({ label }) => label === mock)];
      expect(cell.value).toBeCloseTo(own.filter(isRight).length / own.length, 9);
      expect((await get("attempts", { by: "capture", group, contestant: mock })).total).toBe(
        own.length,
      );
    }
  });

  it("finds the cases on which two contestants differ", async () => {
    const wrong = new Set(ofMock().flatMap((row) => (isRight(row) ? [] : row.case_id)));
    const { tally, cases } = await get("compare", { a: mock, b: oracle });
    expect(wrong.size).toBeGreaterThan(0);
    expect(tally).toEqual({
      both: run.metadata.case_count - wrong.size,
      only_a: 0,
      only_b: wrong.size,
      neither: 0,
    });
    expect(wrong).toContain(cases.items[0].case_id);
  });

  it("pages attempts, and steps from one page's last to the next one's first", async () => {
    const [first, second] = [await get("attempts"), await get("attempts", { offset: 100 })];
    expect([first.items.length, first.total]).toEqual([100, rows.length]);
    const place = await get("neighbours", { of: id, id: first.items[99].attempt_id });
    expect(place).toMatchObject({
      position: 100,
      offset: 0,
      next: { attempt_id: second.items[0].attempt_id },
    });
  });

  it("marks a unit's flows as its grade does", async () => {
    const row = rows.find((one) => one.provider === "oracle" && one.gold_label === "mixed");
    const { flows } = (await get("attempt", { id: row.rendering_id })).findings;
    const ids = (test) => flows.filter(test).map((flow) => flow.flow_id);
    expect(flows).toHaveLength(row.flow_count);
    expect(ids((flow) => flow.flagged)).toEqual(row.predicted_malicious_flow_ids);
    expect(ids((flow) => flow.label === "malicious")).toEqual(row.predicted_malicious_flow_ids);
  });

  it("names what is wrong with a request", async () => {
    expect((await get("slices", { by: "captur" })).error).toContain("capture");
    expect((await get("attempts", { offset: -1 })).error).toContain("offset");
    expect((await get("operating-point", { flowsPerDay: 9, prevalence: 2 })).error).toContain(
      "prevalence",
    );
  });
});

describe("runs", () => {
  it("lists the others beside a damaged one", async () => {
    space.write(`${copyOfRun("damaged")}/run_metadata.json`, "{");
    expect(await get("runs")).toMatchObject({
      items: [{ run_id: id }],
      unreadable: [{ name: "damaged" }],
    });
  });

  it("counts the money that a killed run had reserved, and passes over its torn line", async () => {
    const dir = copyOfRun("killed", { finished_at_utc: null });
    rmSync(`${dir}/summary.json`);
    appendFileSync(
      `${dir}/journal.jsonl`,
      '{"type":"reserved","call":"c","attempt":"a","usd":0.25}\n{"type":"sett',
    );
    const [card] = (await get("overview", { run: "killed" })).runs;
    expect(card).toMatchObject({
      status: "stopped",
      has_results: false,
      spent_usd: 0.25,
      finished: rows.length,
    });
  });

  it("says that its port is taken", async () => {
    await expect(open(config, Number(new URL(explorer.url).port))).rejects.toThrow(
      /in use.*--port/,
    );
  });
});

describe("the workspace", () => {
  it("takes no name for a path", async () => {
    cpSync(run.dir, elsewhere.path("run"), { recursive: true });
    for (const name of [elsewhere.path("run"), `../runs/${id}`]) {
      expect((await get("overview", { run: name })).error).toContain("There is no run");
    }
    space.write("page/private.js", "private");
    for (const path of ["/assets/..%2Fprivate.js", "/assets/../private.js", "/../flows.csv"]) {
      expect((await ask(explorer, path)).text).toMatch(/^(the page|404 Not Found)$/);
    }
  });

  it("follows no link out of it", async () => {
    const prompt = `${copyOfRun("linked")}/prompts_used/mock__soc_analyst.md`;
    rmSync(prompt);
    symlinkSync(elsewhere.write("private.md", "private"), prompt);
    expect((await get("attempt", { run: "linked", id: rows[0].rendering_id })).error).toContain(
      "outside the workspace",
    );
  });

  it("opens no data outside it that a run names, and still shows the transcript", async () => {
    cpSync(order.datasetHash, elsewhere.path("index"), { recursive: true });
    copyOfRun("foreign", { dataset_hash: "other", data_path: elsewhere.path("index") });
    const attempt = await get("attempt", { run: "foreign", id: rows[0].rendering_id });
    expect(attempt).toMatchObject({
      findings: null,
      ungraded_because: expect.stringContaining("outside the workspace"),
    });
    expect(attempt.turns).not.toEqual([]);
  });
});

describe("a person's attempt", () => {
  it("shows no truth until it is over, forgives a slip, and keeps to the budget", async () => {
    const { case_id } = rows.find((row) => row.gold_label === "malicious");
    const started = await ask(explorer, "/api/trials", {
      body: { run: id, persona: "soc_analyst", case: case_id },
    });
    const turn = (...calls) =>
      ask(explorer, `/api/trials/${started.body.trial_id}/turns`, { body: { calls } });
    const answer = { verdict: "malicious", confidence: 1, rationale: "Mine." };
    expect(
      (await turn({ name: "submit_assessment", args: { ...answer, confidence: 7 } })).status,
    ).toBe(400);
    expect((await turn({ name: "rarity_stats", args: {} })).status).toBe(400);

    const spent = await turn(...Array(7).fill({ name: "list_pairs", args: {} }));
    expect(spent.body).toMatchObject({
      cap: "tool_calls",
      left: { turns: 3, calls: 0 },
      findings: null,
    });
    expect(spent.body.turns[0].calls.at(-1).status).toBe("skipped");
    expect(spent.text).not.toContain("gold_label");

    const { body } = await turn({ name: "submit_assessment", args: answer });
    expect(body).toMatchObject({
      ended: { outcome: "forced" },
      findings: { grade: { gold_label: "malicious" } },
    });
    expect((await turn({ name: "list_pairs", args: {} })).body.error).toContain("is over");
    expect(readdirSync(space.path("runs"))).toEqual([id]);
  });
});

describe("spending", () => {
  it.each([
    [{ host: "rebound.example" }],
    [{ origin: "https://other.example" }],
    [{ origin: "null" }],
    [{ "sec-fetch-site": "same-site" }],
    [{ "content-type": "text/plain" }],
  ])("refuses a request with %j, even with a good offer", async (headers) => {
    const { model, paying, offer } = await withModel(pairCounter);
    const accept = `/api/offers/${(await offer()).body.offer_id}/accept`;
    const refused = await ask(paying, accept, { body: {}, headers });
    expect(refused.status).toBe(403);
    expect(refused.headers).not.toHaveProperty("access-control-allow-origin");
    expect((await ask(paying, accept)).status).toBe(404);
    await paying.close();
    expect(model.requests).toEqual([]);
  });

  it("offers no provider whose spending it can't cap", async () => {
    expect((await (await withModel(pairCounter)).offer("own")).status).toBe(400);
  });

  it("runs an offer once, with its price as the budget, and finishes it before closing", async () => {
    const held = gate();
    const { model, paying, offer } = await withModel((request) =>
      held.passed.then(() => pairCounter(request)),
    );
    const offered = (await offer()).body;
    expect(offered).toMatchObject({ most_usd: 0.5, endpoint: expect.stringContaining(model.url) });
    expect(model.requests).toEqual([]);

    const accept = () => ask(paying, `/api/offers/${offered.offer_id}/accept`, { body: {} });
    const replies = await Promise.all([accept(), accept()]);
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 400]);
    const { run_id, attempt_id } = replies.find(({ status }) => status === 200).body;
    expect((await get("overview", { run: run_id })).runs).toMatchObject([
      { status: "running", budget_usd: 0.5 },
    ]);
    expect(await get("attempt", { run: run_id, id: attempt_id })).toMatchObject({
      case_id: offered.case_id,
      ended: null,
    });

    const closing = paying.close();
    held.open();
    await closing;
    expect(existsSync(space.path("runs", run_id, "summary.json"))).toBe(true);
    // Two calls, each of 2,000 tokens at $1 a million and 50 at $2.
    expect((await get("overview", { run: run_id })).runs).toMatchObject([
      { status: "complete", spent_usd: 0.0042 },
    ]);
  });
});
