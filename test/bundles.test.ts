import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, it, vi } from "vitest";
import {
  communityLeaderboard,
  exportRun,
  generateEpisodeSet,
  investigate,
  run,
  verify,
} from "../src/index.js";
import { Random } from "../src/support/random.js";
import { forged, remove } from "./support/bundles.js";
import { briefOf, chatReply, modelAt, pairCounter } from "./support/chat-model.js";
import { standIn } from "./support/stand-in.js";
import { flowsCsv, twoSmallNetworks } from "./support/two-networks.js";
import { workspace } from "./support/workspace.js";

const space = workspace();
const flows = twoSmallNetworks(6).map((flow) => ({
  ...flow,
  dst_ip: flow.dst_ip.replace("10.0.0.2", "old-printer"),
}));
const dataset = space.write("flows.csv", flowsCsv(flows));
const order = { dataset, personas: ["soc_analyst"], mode: "full", limit: 6 };
const key = "sk-planted-0123456789";
const allText = (folder) => readdirSync(space.path(folder)).map((name) => space.read(folder, name));

async function bundleOf(name, played, options = {}) {
  return (
    await exportRun(space.config(), (await played).dir, { out: space.path(name), ...options })
  ).path;
}

let made;
/** A paid model's run, in which a server once failed with words that must stay private. */
async function honest() {
  if (made) return made;
  vi.stubEnv("LOCAL_API_KEY", key);
  const refusal = { status: 500, body: { error: { message: "gpu-7.corp.example is down" } } };
  const server = await standIn((request, number) => {
    const reply = pairCounter(request);
    reply.body.choices[0].message.content = `I see ${briefOf(request).src_ip.replaceAll(".", "[.]")}. ${key}`;
    return number === 0 ? refusal : reply;
  });
  const config = space.config({
    providers: { local: modelAt(server, { model: space.path("weights/tiny.gguf") }) },
  });
  const played = run(config, { ...order, providers: ["local"], detectors: ["fan_out"] });
  made = {
    server,
    plain: await bundleOf("plain", played),
    masked: await bundleOf("masked", played, { mask: true }),
  };
  await bundleOf("plain.zip", played);
  vi.unstubAllEnvs();
  return made;
}

const journal = "journal.jsonl";
const rows = "eval_units_summary.jsonl";
const paidTurn = (events) => events.find((event) => event.model_call);
const ending = (events) =>
  events.find((event) => event.type === "attempt_ended" && event.cost_usd > 0);
const flip = (answer) =>
  Object.assign(answer, { verdict: answer.verdict === "benign" ? "malicious" : "benign" });
const dropAttempt = (all) => {
  const id = all.find((one) => one.attempt ?? one.rendering_id);
  remove(all, (one) => (id.attempt ? one.attempt === id.attempt : one === id));
};

describe("a bundle", () => {
  it("verifies, and holds no path, key, endpoint or server's words", async () => {
    const { server, plain } = await honest();
    expect(await verify(space.config(), plain)).toMatchObject({
      verified: true,
      replayed: { attempts: 12, tool_calls: 18 },
      notes: expect.arrayContaining([
        expect.stringMatching(/^It has 6 units/),
        expect.stringMatching(/paid rates/),
      ]),
    });
    const text = allText(plain).join();
    for (const secret of [space.dir, key, server.url, "corp.example", "flows.csv", "capture_id"])
      expect(text).not.toContain(secret);
    expect(text).toContain('"tiny.gguf"');
  });

  it.each([
    ["a score", "grades", { [rows]: (all) => Object.assign(all[3], { per_flow_f1: 0.77 }) }],
    ["a floor's verdict", "grades", { "floors.jsonl": (all) => flip(all[0]) }],
    [
      "a total",
      "grades",
      { "summary.json": (summary) => Object.assign(summary, { total_cost_usd: 0 }) },
    ],
    ["a dropped row", "grades", { [rows]: (all) => all.pop() }],
    ["a tool result", "replay", { [journal]: (all) => paidTurn(all).calls[0].result.rows.pop() }],
    ["an answer", "replay", { [journal]: (all) => flip(ending(all).answer) }],
    [
      "a brief",
      "replay",
      { [journal]: (all) => Object.assign(all.find(({ brief }) => brief).brief, { hint: 1 }) },
    ],
    ["a dropped attempt", "completeness", { [journal]: dropAttempt, [rows]: dropAttempt }],
    ["a second try", "sample", { [journal]: (all) => all.push(...all) }],
    [
      "the seed",
      "sample",
      { "run_metadata.json": (one) => Object.assign(one, { sample_seed: 8 }) },
    ],
    [
      "the strata",
      "sample",
      { "index_manifest_link.json": (one) => one.manifest.strata["host_egress:benign"]++ },
    ],
    [
      "a turn's cost",
      "costs",
      { [journal]: (all) => Object.assign(paidTurn(all), { cost_usd: 0 }) },
    ],
    ["the usage", "costs", { [journal]: (all) => paidTurn(all).model_call.usage.output-- }],
    ["the ledger", "costs", { [journal]: (all) => remove(all, ({ call }) => call) }],
    ["a budget", "set_up", { "run_metadata.json": (one) => one.contestants[0].budget.calls++ }],
    [
      "a tool's description",
      "set_up",
      { "prompts.json": (one) => (one.contestants[0].tools[0].description += "!") },
    ],
    ["a row's shape", "files", { [rows]: (all) => Object.assign(all[0], { cost_usd: "free" }) }],
  ])("fails with %s changed", async (_what, check, edits) => {
    const { verified, difference_counts } = await verify(
      space.config(),
      forged(space, (await honest()).plain, edits),
    );
    expect(verified).toBe(false);
    expect(Object.keys(difference_counts)).toContain(check);
  });

  it("gives the exit codes 0, 4 and 2 on another machine, whose copy of the data has other names", async () => {
    const { plain } = await honest();
    const other = workspace();
    other.write(
      "copy.csv",
      flowsCsv(flows.map((flow) => ({ ...flow, capture: `my-${flow.capture}` }))),
    );
    const lacking = await other.socbench(["verify", space.path("plain.zip")]);
    expect([lacking.code, lacking.stderr]).toEqual([2, expect.stringContaining("--data")]);
    const found = await other.socbench(["verify", space.path("plain.zip"), "--data", "copy.csv"]);
    expect([found.code, found.stdout]).toEqual([0, expect.stringMatching(/^Verified/)]);
    const changed = await other.socbench([
      "verify",
      forged(space, plain, { [rows]: (all) => flip(all[1]) }),
    ]);
    expect([changed.code, changed.stdout]).toEqual([
      4,
      expect.stringContaining(`${rows}, line 2: verdict is`),
    ]);
  });

  it("masked, shows no address, and is verified in full by whoever has the data", async () => {
    const { plain, masked } = await honest();
    const real = /10(\.0\.0\.|\[\.\]0\[\.\]0\[\.\])\d|198\.51\.100\.|old-printer/;
    expect(allText(plain).join()).toMatch(/10\[\.\]0.*old-printer/s);
    expect(allText(masked).join()).not.toMatch(real);
    expect(await verify(space.config(), masked)).toMatchObject({ verified: true, masked: true });
    const cheat = forged(space, masked, {
      [journal]: (all) => paidTurn(all).calls[0].result.rows.reverse().pop(),
    });
    const { verified, differences } = await verify(space.config(), cheat);
    expect([verified, real.test(JSON.stringify(differences))]).toEqual([false, false]);
  });

  it("is read as untrusted input", async () => {
    const { plain } = await honest();
    const files = unzipSync(readFileSync(space.path("plain.zip")));
    const check = (name, content) => verify(space.config(), space.write(name, content));
    const stray = await check("in/stray.zip", zipSync({ ...files, "../stray.txt": strToU8("x") }));
    expect([stray.verified, existsSync(space.path("stray.txt"))]).toEqual([true, false]);
    const swollen = await check(
      "big.zip",
      zipSync({ ...files, [journal]: new Uint8Array(2 ** 26 + 1) }, { level: 1 }),
    );
    const torn = await check("torn.zip", readFileSync(space.path("plain.zip")).subarray(0, 5000));
    const linked = forged(space, plain, {});
    rmSync(`${linked}/${journal}`);
    symlinkSync(dataset, `${linked}/${journal}`);
    expect(
      [swollen, torn, await verify(space.config(), linked)].map(
        (one) => one.differences[0].message,
      ),
    ).toEqual([
      expect.stringContaining("unpacks to far more"),
      expect.stringContaining("cut short"),
      expect.stringContaining("is a link"),
    ]);
    await expect(check("notes.txt", "hello")).rejects.toThrow(/is no bundle/);
    await expect(exportRun(space.config(), "latest", { out: space.path("in") })).rejects.toThrow(
      /is in the way/,
    );
  });
});

it("replays every way in which an attempt can go: cut results, caps, refusals and bad answers", async () => {
  const server = await standIn(async (request) => {
    const { eval_unit_id, src_ip } = briefOf(request);
    const random = new Random(eval_unit_id, request.body.model, request.body.messages.length);
    const look = () =>
      random.pick([
        ["get_flows", { flow_ids: [...Array(500).keys()] }],
        ["host_rollup", { host: src_ip }],
        ["x", "{"],
      ]);
    const answer = [
      "submit_assessment",
      { verdict: "benign", confidence: random.pick([0.5, 0.5, 0.5, 2]), rationale: "." },
    ];
    const calls = random.pick([
      [],
      [look()],
      [look(), look(), look()],
      [look(), look(), look()],
      [look(), answer],
      [answer],
    ]);
    const finish = random.pick([...Array(10), "length", "content_filter"]);
    return chatReply({
      calls,
      text: "Well.",
      finish,
      usage: random.chance(0.1) ? null : [9000, 40],
    });
  });
  const config = space.config({
    agent: {
      cost_usd_cap_per_rendering: 0.04,
      personas: { threat_analyst: { wall_clock_seconds: 0.0001 } },
    },
    providers: {
      dear: modelAt(server, { model: "a" }),
      free: modelAt(server, { model: "b", price: { input: 0, output: 0 } }),
    },
  });
  const played = run(config, {
    dataset,
    mode: "all",
    providers: ["dear", "free"],
    personas: ["soc_analyst", "threat_analyst"],
  });
  const bundle = await bundleOf("wild", played);
  const events = space.readJsonl(bundle, journal);
  const seen = new Set(
    events.flatMap(({ outcome, cap, calls = [] }) => [
      outcome,
      cap,
      ...calls.map((call) => call.truncated),
    ]),
  );
  expect([...seen]).toEqual(
    expect.arrayContaining([
      "answered",
      "forced",
      "invalid",
      "refused",
      "cost",
      "wall_clock",
      "turns",
      "tool_calls",
      true,
    ]),
  );
  expect((await verify(space.config(), bundle)).differences).toEqual([]);
});

it("verifies cascades and ablations, and investigations under poison with episodes made anew", async () => {
  const config = space.config();
  const { path: episodes } = await generateEpisodeSet(config, { count: 2, events: 200 });
  const poisoned = investigate(config, {
    episodes,
    providers: ["gullible"],
    poison: "log_fields",
    defence: ["mark_untrusted"],
  });
  const bundle = await bundleOf("poisoned", poisoned, { mask: true });
  const elsewhere = workspace().config();
  expect((await verify(elsewhere, bundle)).differences).toEqual([]);
  const better = forged(space, bundle, {
    [rows]: (all) => Object.assign(all[0], { technique_f1: 0.123 }),
  });
  expect((await verify(elsewhere, better)).difference_counts).toEqual({ grades: 1 });

  const cascade = run(config, {
    ...order,
    providers: ["mock"],
    cascade: "tcp_not_web",
    ablation: "addresses_masked",
  });
  expect(
    (await verify(config, await bundleOf("cascade", cascade, { mask: true }))).differences,
  ).toEqual([]);
});

it("ranks the bundles that verify, and only lists the rest", async () => {
  const { plain, masked } = await honest();
  const config = space.config();
  const renamed = (id, edits) =>
    forged(space, plain, {
      "run_metadata.json": (one) => Object.assign(one, { run_id: id }),
      "summary.json": (one) => Object.assign(one, { run_id: id }),
      ...edits,
    });
  const stop = new AbortController();
  const halfway = { signal: stop.signal, onProgress: ({ done }) => done > 0 && stop.abort() };
  const bundles = [
    await bundleOf("mock.zip", run(config, { ...order, providers: ["mock"], limit: 9 })),
    masked,
    await bundleOf(
      "stopped",
      run(config, { ...order, providers: ["mock"], mode: "all", limit: undefined }, halfway),
    ),
    renamed("cheat", { [rows]: (all) => flip(all[0]) }),
    await bundleOf("small", run(config, { ...order, providers: ["mock"], limit: 1 })),
    renamed("garbled", { [rows]: (all) => Object.assign(all[0], { attacks: 7 }) }),
    forged(space, plain, { "summary.json": () => {} }),
  ];
  const { tables, refused } = await communityLeaderboard(config, bundles, {
    out: space.path("site"),
    minCases: 2,
  });
  const [{ entries, submissions, case_count, clusters }] = tables;
  expect(submissions.map(({ status }) => status)).toEqual([
    "verified",
    "verified",
    "incomplete",
    "failed",
    "verified",
  ]);
  expect(refused.map(({ reason }) => reason)).toEqual([
    expect.stringMatching(/rows aren't/),
    expect.stringMatching(/run id of masked/),
  ]);
  const ranked = entries.filter(({ rank }) => rank !== null);
  expect([case_count, ranked.map(({ run_id }) => run_id).sort()]).toEqual([
    6,
    submissions
      .slice(0, 2)
      .map(({ run_id }) => run_id)
      .sort(),
  ]);
  // The masked bundle calls its hosts otherwise, and must still be paired with the floors host by host.
  expect(ranked.map(({ versus_floor }) => versus_floor.clusters)).toEqual([
    clusters.count,
    clusters.count,
  ]);
  expect(readdirSync(space.path("site"))).toEqual([
    "index.html",
    "leaderboard.csv",
    "leaderboard.json",
    "leaderboard.md",
  ]);

  const { code, stdout } = await workspace().socbench([
    "leaderboard",
    plain,
    "--output-format",
    "csv",
  ]);
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/\nlocal\/soc_analyst,1,ranked,.*,not verified,/),
  ]);
});
