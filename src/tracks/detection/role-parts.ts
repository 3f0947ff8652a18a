import { loadPrompts } from "../../config/prompts.js";
import type { Config } from "../../config/schema.js";
import type { RoleParts } from "../../engine/personas.js";
import type { Ablation } from "./ablations.js";
import type { DetectionView } from "./corpus/view.js";
import { createTools } from "./tools/registry.js";
import { submitAssessment } from "./tools/submit-assessment.js";

/** The names of label fields, and of the attack families in public captures. A prompt that holds one is teaching to the test. */
const forbiddenWords = [
  ...["gold_label", "malicious_flow_count", "is_malicious", "detailed-label", "detailedlabel", "label_group"],
  ...["Mirai", "Torii", "Okiru", "Gafgyt", "Kenjiro", "Hakai", "Hajime", "Muhstik", "IRCBot"],
  ...["Neris", "Rbot", "Virut", "Menti", "Sogou", "Murlo", "DonBot", "From-Botnet"],
  ...[
    "DDoS",
    "DoS",
    "PortScan",
    "PartOfAHorizontalPortScan",
    "Heartbleed",
    "Hulk",
    "GoldenEye",
    "Slowloris",
    "Slowhttptest",
    "Patator",
  ],
];

export function rolePartsFor(config: Config, ablation: Ablation, promptsDir?: string): RoleParts<DetectionView> {
  return {
    config,
    prompts: loadPrompts(config, "detection", promptsDir),
    tools: createTools(config.agent.default_within),
    answer: submitAssessment,
    withTools: !ablation.withoutTools,
    withPlaybook: !ablation.withoutPlaybook,
    forbidden: [...forbiddenWords, ...config.agent.forbidden_tokens],
  };
}
