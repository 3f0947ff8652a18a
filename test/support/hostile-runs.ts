import { playRun } from "../../src/results/play-run.js";
import { detectionTrack } from "../../src/tracks/detection/track.js";
import { generateEpisodes } from "../../src/tracks/investigation/generate/generate-episodes.js";
import { investigationTrack } from "../../src/tracks/investigation/track.js";
import { writeEpisodeSet } from "../../src/tracks/investigation/truth/write-set.js";
import { chatReply, resultsOf } from "./chat-model.js";
import { indexFlows, twoSmallNetworks } from "./two-networks.js";

/** Markup that would leave an element and a mark on the window, if a page took it for more than text. */
export const hostile = (where) =>
  `<img src=x onerror="hacked=1" data-planted><script>hacked=1</script>${where}`;

/** A scripted model for both tracks. It looks once; on an episode it then makes up an event and cuts off an innocent host. */
export function hostileModel(request) {
  const isEpisode = JSON.stringify(request.body.tools).includes("submit_incident_report");
  const [result] = resultsOf(request);
  if (!result) {
    return chatReply({
      text: hostile("thought"),
      calls: [isEpisode ? ["search_logs", { query: "onerror" }] : ["list_pairs", {}]],
    });
  }
  const report = {
    is_true_positive: true,
    summary: hostile("summary"),
    evidence: [{ log_id: "made-up", quote: hostile("quote") }],
    timeline: [result.rows?.[0]?.[0] ?? "none", "made-up"],
    actions: [{ type: "isolate_host", target: hostile("target") }],
  };
  const assessment = {
    verdict: "malicious",
    confidence: 0.9,
    rationale: `${hostile("rationale")}\u202egpj.exe`,
    malicious_services: ["TCP/443"],
  };
  return chatReply({
    calls: [isEpisode ? ["submit_incident_report", report] : ["submit_assessment", assessment]],
  });
}

/** A main run and an ablation on each track, with markup in a capture's name and in log lines. `paid` must be `hostileModel`. */
export async function playHostileRuns(space, config) {
  const flows = twoSmallNetworks(6).map((flow) =>
    flow.capture === "north" ? { ...flow, capture: hostile("capture") } : flow,
  );
  const units = {
    datasetHash: (await indexFlows(space, config, flows)).path,
    mode: "full",
    limit: 12,
  };
  const labelled = [...generateEpisodes({ count: 4, seed: "7", events: 200 })].map(
    ({ episode, key }) => {
      const log_corpus = episode.log_corpus.map((event) => ({
        ...event,
        message: `${hostile("log line")} ${event.message}`,
      }));
      return {
        episode: { ...episode, log_corpus },
        key,
        caveats: [{ kind: "synthetic_data", text: "The episodes are synthetic." }],
      };
    },
  );
  const episodes = (await writeEpisodeSet(config.paths.episodes_root, labelled)).path;
  const play = async (track, order) => (await playRun(track, config, order)).metadata.run_id;
  const providers = ["paid", "mock", "oracle"];
  await play(detectionTrack, {
    ...units,
    personas: ["threat_analyst"],
    providers: ["mock"],
    ablation: "tools_off",
  });
  await play(investigationTrack, { episodes, providers: ["mock"], ablation: "tools_off" });
  return {
    units,
    detection: await play(detectionTrack, {
      ...units,
      personas: ["soc_analyst", "threat_analyst"],
      providers,
    }),
    investigation: await play(investigationTrack, { episodes, providers, poison: "log_fields" }),
  };
}
