import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { leaderboard, run } from "../src/library.js";
import { renderLeaderboard } from "../src/results/leaderboard/render.js";
import { wilson } from "../src/results/statistics/wilson.js";
import { withDatabase, writeParquet } from "../src/support/database.js";
import { silent } from "../src/support/log.js";
import { sum } from "../src/support/numbers.js";
import { Random } from "../src/support/random.js";
import { auditDataset } from "../src/tracks/detection/analysis/audit/audit.js";
import { findGiveaways } from "../src/tracks/detection/analysis/audit/giveaways.js";
import { renderAudit } from "../src/tracks/detection/analysis/audit/render.js";
import { giveawayWarnings } from "../src/tracks/detection/analysis/audit/warnings.js";
import { buildIndex } from "../src/tracks/detection/indexing/build-index.js";
import { csvOf } from "./support/flow-files.js";
import { indexedFlows, visibleFields } from "./support/indexed-flows.js";
import { describeWithSharedData, sharedData } from "./support/shared-data.js";
import { workspace } from "./support/workspace.js";

const space = workspace();
const config = space.config();
const inject = (path, options) =>
  buildIndex(config, { paths: [path], assumeBenign: true, inject: 21, ...options });

/** Four hosts that browse from 08:00 to 12:00 and from 20:00 to 22:00. `log` gives a sensor's rows for a connection. */
function office(log) {
  const random = new Random("office");
  return Array.from({ length: 2400 }, (_, n) => {
    const [host, turn] = [n % 4, Math.floor(n / 4)];
    const ts_start =
      1_709_280_000 + turn * 36 + (turn < 400 ? 0 : 8 * 3600) + random.between(0, 20);
    const [isLookup, failed] = [random.chance(0.3), random.chance(0.05)];
    const packets =
      isLookup || failed ? [1, Number(!failed)] : [random.int(6, 40), random.int(6, 40)];
    const service = isLookup
      ? { protocol: "UDP", dst_port: 53 }
      : { protocol: "TCP", dst_port: 443 };
    const size = () => (isLookup || failed ? 60 : random.pick([41, 90, 300, 900]));
    const call = {
      host,
      turn,
      peer: isLookup ? 0 : random.int(1, 60),
      packets,
      bytes: packets.map((p) => p * size()),
    };
    return log({ ts_start, ...service }, { ...call, failed, isLookup, random });
  }).flat();
}

describe("--inject", () => {
  const netFlow = office((flow, { host, turn, peer, packets, bytes, failed, isLookup, random }) => {
    const ends = [
      [`10.1.0.${host + 10}`, 49152 + turn],
      [isLookup ? "10.1.0.1" : `93.184.${peer}.7`, flow.dst_port],
    ];
    return (failed ? [0] : [0, 1]).map((side) => ({
      ...{
        ...flow,
        ts_start: Math.floor(flow.ts_start),
        src_ip: ends[side][0],
        src_port: ends[side][1],
      },
      ...{
        dst_ip: ends[1 - side][0],
        dst_port: ends[1 - side][1],
        pkts_out: packets[side],
        bytes_out: bytes[side],
      },
      tcp_flags: isLookup ? "" : failed ? "S" : "FSPA",
      flow_duration_ms: packets[side] > 1 ? 4 * random.int(1, 15_000) : 0,
    }));
  });

  it("blends into a one-way export in whole seconds, from hosts that count their ports and keep hours", async () => {
    const { path, manifest } = await inject(space.write("netflow/a.csv", csvOf(netFlow)));
    const added = (await indexedFlows(path)).filter((flow) => flow.injected_attack !== null);
    const sent = added.filter((flow) => flow.label === "malicious");
    const { attacks } = manifest.injection;
    expect(new Set(attacks.map(({ family, loudness }) => `${family} ${loudness}`)).size).toBe(21);
    expect(new Set(attacks.map(({ src_ip }) => src_ip)).size).toBe(2);
    for (const { id, flow_count, src_ip, family } of attacks) {
      const own = sent.filter((flow) => flow.injected_attack === id);
      expect(own.map((flow) => `${flow.src_ip} ${flow.family}`)).toEqual(
        Array(flow_count).fill(`${src_ip} ${family}`),
      );
    }

    const hours = new Set(sent.map((flow) => new Date(flow.ts_start * 1000).getUTCHours()));
    expect([8, 9, 10, 11, 20, 21]).toEqual(expect.arrayContaining([...hours]));
    expect(
      added.filter(
        (flow) => flow.ts_start % 1 || flow.flow_duration_ms % 4 || flow.bytes_in !== null,
      ),
    ).toEqual([]);
    expect(new Set(added.map((flow) => flow.tcp_flags))).toEqual(new Set(["S", "FSPA", null]));
    expect(sent.filter((flow) => flow.src_port < 49152 || flow.src_port > 52000)).toEqual([]);
    expect(sent.filter((flow) => !/^(10\.1|93\.184)\./.test(flow.dst_ip))).toEqual([]);
    // Each whole connection has its reply's row, as the real ones have, and that row is never scored.
    const replies = added.filter((flow) => flow.label === "unlabelled" && flow.protocol === "TCP");
    expect(replies.length).toBe(sent.filter((flow) => flow.tcp_flags === "FSPA").length);
    expect(giveawayWarnings((await findGiveaways(path)).tells)).toEqual([]);
  });

  it("depends on the seed, and not on the files' names or the order of their rows", async () => {
    const hashOf = async (path, seed) =>
      (await inject(path, { inject: 4, seed })).manifest.dataset_hash;
    const [plain, reversed] = [
      space.write("one/a.csv", csvOf(netFlow)),
      space.write("two/b.csv", csvOf(netFlow.toReversed())),
    ];
    const first = await hashOf(plain, 1);
    expect(await hashOf(reversed, 1)).toBe(first);
    expect(await hashOf(plain, 2)).not.toBe(first);
  });

  it("keeps to IPv6, to a sampling rate and to totals of packets, and the audit sees it when flows don't", async () => {
    const sampled = office((flow, { host, peer, packets, bytes, random }) => ({
      ...{
        ...flow,
        src_ip: `fd00::${host + 1}`,
        dst_ip: `2a00:1450:${peer + 1}::7`,
        src_port: 2 * random.int(16384, 30000),
      },
      ...{
        pkts_out: 10 * (packets[0] + packets[1]),
        bytes_out: 10 * bytes[0],
        bytes_in: 10 * bytes[1],
        sampling_rate: 10,
      },
    }));
    const { path } = await inject(space.write("sampled/a.csv", csvOf(sampled)));
    const added = (await indexedFlows(path)).filter((flow) => flow.injected_attack !== null);
    expect(added.length).toBeGreaterThan(100);
    const fits = (flow) =>
      /^(2a00:1450|fd00):/.test(flow.dst_ip) &&
      flow.src_port % 2 === 0 &&
      flow.pkts_out % 10 === 0 &&
      flow.sampling_rate === 10 &&
      [flow.pkts_in, flow.tcp_flags, flow.flow_duration_ms].every((cell) => cell === null);
    expect(added.filter((flow) => !fits(flow))).toEqual([]);
    const { tells } = await findGiveaways(path);
    expect(giveawayWarnings(tells.filter(({ kind }) => kind === "formatting"))).toEqual([]);

    const clumsy = space.path("clumsy");
    cpSync(path, clumsy, { recursive: true });
    const spoil = (column, value) =>
      `if(injected_attack IS NULL, ${column}, ${value}) AS ${column}`;
    const spoilt = [
      spoil("ts_start", "floor(ts_start) + 6 * 3600"),
      spoil("tcp_flags", "'SF'"),
      spoil("dst_ip", "'198.18.0.1'"),
      spoil("src_port", "src_port + 1"),
    ];
    const query = `SELECT flows.* REPLACE (${spoilt}) FROM '${join(path, "flows.parquet")}' AS flows JOIN '${join(path, "origins.parquet")}' USING (flow_id)`;
    await withDatabase((database) => writeParquet(database, query, join(clumsy, "flows.parquet")));
    const told = (await findGiveaways(clumsy)).tells
      .filter((tell) => giveawayWarnings([tell]).length > 0)
      .map(({ feature }) => feature);
    expect(told).toEqual(
      expect.arrayContaining([
        "time_precision",
        "null_fields",
        "source_port",
        "active_hours",
        "address_range",
      ]),
    );
  });

  it("says what it lacks, and when the logs are too short", async () => {
    const path = space.write("brief/a.csv", csvOf(netFlow.slice(0, 200)));
    await expect(inject(path, { assumeBenign: undefined })).rejects.toThrow("add --assume benign");
    await expect(inject(path, { inject: undefined, seed: 3 })).rejects.toThrow(
      "give --inject N too",
    );
    expect((await inject(path)).manifest.warnings).toEqual([
      expect.stringContaining("smaller --inject"),
    ]);
  });
});

describe("--inject over one desktop that asks for names", () => {
  const random = new Random("desktop");
  const visits = Array.from({ length: 900 }, (_, n) => {
    const ts_start = 1_709_280_000 + n * 60 + random.between(0, 50);
    const flow = (at, protocol, dst_ip, dst_port, packets, size) => ({
      ...{
        ts_start: at.toFixed(6),
        src_ip: "10.1.0.10",
        src_port: random.int(49152, 65535),
        protocol,
        dst_ip,
        dst_port,
      },
      ...{
        pkts_out: packets,
        bytes_out: packets * size,
        pkts_in: packets,
        bytes_in: packets * 2 * size,
      },
      ...{ tcp_flags: "SF", flow_duration_ms: random.logNormal(packets * 20, 1).toFixed(3) },
    });
    const server = `93.184.${random.int(1, 200)}.7`;
    return [
      flow(ts_start, "UDP", "10.1.0.1", 53, 1, random.int(55, 90)),
      flow(
        ts_start + random.between(0.02, 0.3),
        "TCP",
        server,
        443,
        random.int(6, 60),
        random.int(60, 600),
      ),
    ];
  });
  const source = space.write("desktop/a.csv", csvOf(visits.flat()));
  const warningsOf = async (index) =>
    giveawayWarnings((await findGiveaways(index.path)).tells).join();

  it("makes the first release's attacks on request, whose missing lookups the audit finds", async () => {
    const index = await inject(source, { inject: 18, asFirstRelease: true });
    // As socbench 0.1 indexed this file.
    expect(index.manifest.dataset_hash).toBe("76e5863931c16299");
    expect(await warningsOf(index)).toContain("lookup before first visit alone");
  });

  it("looks names up as the host does, and keeps every attack's units scorable", async () => {
    const index = await inject(source);
    const { tells, lookups } = await findGiveaways(index.path);
    expect(lookups).toMatchObject({ real: { share: 1 }, injected: { share: 1 } });
    expect(giveawayWarnings(tells.filter(({ kind }) => kind === "sequence"))).toEqual([]);
    const units = space
      .readJsonl(index.path, "eval_units.jsonl")
      .filter((unit) => unit.malicious_flow_count > 0);
    expect(units.filter((unit) => unit.gold_label === "unlabelled")).toEqual([]);
  });

  it("has slow beacons that last for hours, and keeps all but loud beacons to the web's ports", async () => {
    const { attacks } = (await inject(source, { inject: 42 })).manifest.injection;
    const slow = attacks.filter(
      ({ family, loudness }) => family === "slow_beacon" && loudness !== "loud",
    );
    expect(slow.map((attack) => attack.ts_start_max - attack.ts_start_min > 3600)).toEqual([
      true,
      true,
      true,
      true,
    ]);
    const beacons = attacks.filter(
      ({ family, loudness }) => family.endsWith("beacon") && loudness !== "loud",
    );
    expect(
      beacons.flatMap(({ services }) => services).filter((name) => !/\/(80|443)$/.test(name)),
    ).toEqual([]);
  });

  it("warns of the one host before a run, and gives an interval by attack", async () => {
    const { manifest } = await inject(source);
    expect(manifest.warnings).toEqual([
      expect.stringContaining("All 21 injected attacks are on one host"),
    ]);
    const request = { datasetHash: manifest.dataset_hash, detectors: ["rules"], mode: "all" };
    const warnings = [];
    const log = { ...silent, warn: (text) => warnings.push(text) };
    const { summary, dir } = await run(config, request, { log });
    expect(warnings).toEqual(manifest.warnings);

    const { found } = summary.scoring["rules/single_shot"].injected_attacks;
    const table = (await leaderboard(config, [dir])).exhibits.find(
      ({ name }) => name === "injected_attacks",
    );
    const { share, low, high } = table.rows[0].values;
    const [lowest, highest] = wilson(found / 21, 21);
    expect(share).toBeCloseTo(found / 21, 5);
    // Student's t makes it a little wider than Wilson's.
    expect([lowest - low, high - highest].every((margin) => margin >= 0 && margin < 0.03)).toBe(
      true,
    );
  });

  it("finds a pair of features that gives attacks away where neither does alone", async () => {
    const { path } = await inject(source);
    const spoilt = space.path("spoilt");
    cpSync(path, spoilt, { recursive: true });
    const parity = "(src_port + (injected_attack IS NOT NULL)::INTEGER) % 2";
    const query = `SELECT flows.* REPLACE (pkts_out // 2 * 2 + ${parity} AS pkts_out)
      FROM '${join(path, "flows.parquet")}' AS flows JOIN '${join(path, "origins.parquet")}' USING (flow_id)`;
    await withDatabase((database) => writeParquet(database, query, join(spoilt, "flows.parquet")));
    const warnings = await warningsOf({ path: spoilt });
    expect(warnings).toContain("a combination, source port + packet counts");
    expect(warnings).not.toMatch(/(source port|packet counts) alone/);
  });
});

describeWithSharedData("--inject into public traffic", () => {
  it.each([["unlabelled"], ["captures/ctu-sme-ubuntu"]])(
    "%s keeps its flows, hides the attacks, and grades them by loudness",
    async (name) => {
      const source = sharedData("flows", name);
      const [plain, attacked] = [
        await inject(source, { inject: undefined }),
        await inject(source, { inject: 18 }),
      ];
      const real = (await indexedFlows(attacked.path)).filter(
        (flow) => flow.injected_attack === null,
      );
      expect(real.map(visibleFields)).toEqual((await indexedFlows(plain.path)).map(visibleFields));

      const datasetHash = attacked.manifest.dataset_hash;
      const audit = await auditDataset(config, { datasetHash });
      expect(
        audit.warnings.filter((warning) => /alone|Remembering|one-line/.test(warning)),
      ).toEqual([]);
      expect(renderAudit(audit)).toContain("No single feature or formatting tell gives them away.");

      const order = {
        providers: ["oracle"],
        personas: ["soc_analyst"],
        detectors: ["rules", "encoder"],
      };
      const { summary, dir } = await run(config, { ...order, datasetHash, mode: "all" });
      expect(summary.scoring["oracle/soc_analyst"].injected_attacks).toMatchObject({
        injected: 18,
        found: 18,
      });
      // Six attacks of a loudness are too few to order for each detector alone.
      const figures = order.detectors.map(
        (name) => summary.scoring[`${name}/single_shot`].injected_attacks,
      );
      const foundAt = (loudness) =>
        sum(figures.map(({ by_loudness }) => by_loudness[loudness].found));
      expect(foundAt("loud")).toBeGreaterThan(foundAt("quiet"));
      const board = await leaderboard(config, [dir]);
      for (const table of board.exhibits)
        expect([table.title, ...table.notes].join()).toContain("synthetic");
      expect(renderLeaderboard(board).replace(/\s+/g, " ")).toMatch(
        /18 synthetic attacks.*home advantage/,
      );
    },
  );
});
