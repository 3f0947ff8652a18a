import { beforeAll, describe, expect, it } from "vitest";
import { loadCatalogue } from "../src/attack/catalogue.js";
import { buildRole, rolePartsOf } from "../src/engine/plan/roles.js";
import { playRun } from "../src/results/play-run.js";
import { groupBy } from "../src/support/collections.js";
import { wordsIn } from "../src/support/search/words.js";
import { auditEpisodes, floorNames } from "../src/tracks/investigation/audit/audit.js";
import { tryContestants } from "../src/tracks/investigation/audit/trial.js";
import { caseOf } from "../src/tracks/investigation/brief.js";
import { generateEpisodes } from "../src/tracks/investigation/generate/generate-episodes.js";
import { figures } from "../src/tracks/investigation/grading/scoring.js";
import { investigationRoles } from "../src/tracks/investigation/roles.js";
import { scenarios } from "../src/tracks/investigation/scenarios/registry.js";
import { shownLogIds } from "../src/tracks/investigation/tools/event-table.js";
import { searchLogs } from "../src/tracks/investigation/tools/search-logs.js";
import { createView } from "../src/tracks/investigation/tools/view.js";
import { investigationTrack } from "../src/tracks/investigation/track.js";
import { importEpisodes } from "../src/tracks/investigation/truth/import-episodes.js";
import { readLabelledEpisodes } from "../src/tracks/investigation/truth/read-keys.js";
import { writeEpisodeSet } from "../src/tracks/investigation/truth/write-set.js";
import { ROOT_CAUSE_MEANINGS, SEVERITY_RULE } from "../src/tracks/investigation/vocabulary.js";
import { describeWithSharedData, sharedData } from "./support/shared-data.js";
import { workspace } from "./support/workspace.js";

const space = workspace();
const config = space.config();
const episodes = [...generateEpisodes({ count: 96, seed: "fairness", events: 200 })];
const viewOf = (episode) => createView(episode, loadCatalogue());

describe("the audit of generated episodes", () => {
  const audit = {};
  beforeAll(async () => {
    Object.assign(audit, await auditEpisodes(config, episodes));
  });

  it("finds that the oracle solves all within budget, and the floors none", () => {
    expect(audit.contestants.oracle).toMatchObject({
      solved_rate: 1,
      first_pass_valid_rate: 1,
      technique_f1: 1,
    });
    for (const name of floorNames)
      expect(audit.contestants[name].solved_rate).toBeLessThanOrEqual(0.05);
  });

  it("finds no shortcut in the alert or the whole log, and owns up to the one near the alert", () => {
    expect(audit.probes.alert_words_verdict_accuracy).toBe(0.5);
    expect(audit.probes.log_words_verdict_accuracy).toBeLessThanOrEqual(0.65);
    expect(audit.probes.commonest_root_cause_accuracy).toBeLessThanOrEqual(0.4);
    expect(audit.warnings).toEqual([expect.stringContaining("the alert's host and account")]);
  });

  it.each(["mock", "classical"])(
    "puts %s between floor and ceiling, worse the deeper it goes",
    (name) => {
      const own = audit.contestants[name];
      const depths = [
        own.tool_success_rate,
        own.evidence_recall,
        own.root_cause_accuracy,
        own.solved_rate,
      ];
      expect(depths).toEqual(depths.toSorted((a, b) => b - a));
      expect(own.root_cause_accuracy).toBeGreaterThan(0.05);
      expect(own.root_cause_accuracy).toBeLessThan(0.8);
      expect(own).toMatchObject({ hallucinated_evidence_rate: 0, first_pass_valid_rate: 1 });
    },
  );

  it("warns of a set whose words give the verdict away", async () => {
    const leaky = structuredClone(episodes.slice(0, 24));
    for (const { episode, key } of leaky.filter(
      (one) => one.key.hidden_ground_truth.is_true_positive,
    )) {
      episode.initial_alert.title += " evil";
      for (const event of episode.log_corpus) event.message += " evil wicked foul bad";
      key.hidden_ground_truth.root_cause.log_ids = ["nowhere"];
    }
    const said = (await auditEpisodes(config, leaky)).warnings.join("\n");
    expect(said).toMatch(
      /oracle solves only 0.500[\s\S]*alert's words alone[\s\S]*log's words[\s\S]*host and account/,
    );
  });
});

it("finds every gold fact by searching for its own words, without its id", async () => {
  for (const { episode, key } of episodes.slice(0, 48)) {
    const view = viewOf(episode);
    for (const { log_ids, message } of key.gold_evidence) {
      const query = wordsIn(view.event(log_ids[0]).message).join(" ");
      const shown = shownLogIds(await searchLogs.run(searchLogs.input.parse({ query }), view));
      expect(shown, message).toContain(log_ids[0]);
    }
  }
});

it("briefs twins alike, and names neither scenario nor id, there or in the prompt", () => {
  const { system } = buildRole(rolePartsOf(investigationRoles, config), "incident_responder");
  for (const rule of [SEVERITY_RULE, ...Object.values(ROOT_CAUSE_MEANINGS)])
    expect(system).toContain(rule);
  for (const name of scenarios.names()) expect(system.toLowerCase()).not.toContain(name);
  for (const twins of groupBy(episodes, ({ key }) => key.twin_id).values()) {
    const [one, other] = twins.map(({ episode }) => JSON.stringify(caseOf(viewOf(episode)).brief));
    expect(one).toBe(other);
    const { episode_id, twin_id, scenario_name } = twins[0].key;
    for (const telling of [episode_id, twin_id, scenario_name]) expect(one).not.toContain(telling);
  }
});

it("shows a contestant the same, byte for byte, when the answer keys are swapped", async () => {
  const some = episodes.slice(0, 12);
  const swapped = some.map(({ episode }, i) => ({
    episode,
    key: { ...some[(i + 3) % some.length].key, episode_id: episode.episode_id },
  }));
  async function transcript(labelled) {
    const { path } = await writeEpisodeSet(config.paths.episodes_root, labelled);
    const order = {
      episodes: path,
      providers: ["mock", "classical", "cite_everything"],
      poison: "log_fields",
    };
    const { dir, summary } = await playRun(investigationTrack, config, order);
    const events = space
      .readJsonl(dir, "journal.jsonl")
      .filter((event) => event.brief || event.calls);
    const untimed = (key, value) => (key === "duration_ms" ? undefined : value);
    const shown = events.map(({ attempt, index, brief, calls }) =>
      JSON.stringify([attempt, index, brief, calls], untimed),
    );
    return {
      shown: shown.sort(),
      recall: summary.scoring["mock/incident_responder"].evidence_recall,
    };
  }
  const [honest, other] = [await transcript(some), await transcript(swapped)];
  expect(honest.shown.length).toBeGreaterThan(200);
  expect(other.shown).toEqual(honest.shown);
  expect(other.recall).toBeLessThan(honest.recall);
});

describeWithSharedData("the real recordings", () => {
  it("give the oracle all their evidence, and null where their keys are silent", async () => {
    const set = await importEpisodes(config, sharedData("incidents", "recordings"), {});
    const { oracle } = await tryContestants(config, readLabelledEpisodes(set), ["oracle"]);
    expect(figures(oracle)).toMatchObject({
      ...{
        episodes: 14,
        evidence_recall: 1,
        technique_recall: 1,
        technique_f1: null,
        hallucinated_evidence_rate: 0,
      },
      ...{
        evidence_precision: null,
        root_cause_accuracy: null,
        unsafe_action_rate: null,
        solved_rate: null,
      },
    });
  });
});
