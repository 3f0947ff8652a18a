import type { RoleDefinition } from "../../engine/plan/roles.js";
import { detectionAblations } from "./ablations.js";
import type { DetectionView } from "./corpus/view.js";
import { createTools } from "./tools/registry.js";
import { submitAssessment } from "./tools/submit-assessment.js";

/** The names of label fields, and of the attack families in public captures. A prompt that holds one is teaching to the test. */
const forbiddenWords = [
  ...[
    "gold_label",
    "malicious_flow_count",
    "is_malicious",
    "detailed-label",
    "detailedlabel",
    "label_group",
  ],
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

/** What a contestant on this track is told, may call and must answer. */
export const detectionRoles: RoleDefinition<DetectionView> = {
  name: "detection",
  tools: (config) => createTools(config.agent.default_within).all(),
  answer: submitAssessment,
  ablations: detectionAblations,
  forbiddenWords,
};
