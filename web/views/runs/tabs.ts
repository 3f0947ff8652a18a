import type { ComponentType } from "react";
import type { Overview } from "../../../src/serve/explorer/api.js";
import { isGraded } from "../../support/run-context.js";
import { AttemptPage } from "../attempt/attempt-page.js";
import { Attempts } from "../attempt/attempts.js";
import { Ablations } from "../results/ablations.js";
import { DepthAndSafety } from "../results/depth-and-safety.js";
import { Exhibits } from "../results/exhibits.js";
import { LeaderboardPage } from "../results/leaderboard-page.js";
import { OperatingPoint } from "../results/operating-point.js";
import { SideBySide } from "../results/side-by-side.js";
import { Slices } from "../results/slices.js";
import { TrialPage } from "../try/trial-page.js";
import { TryIt } from "../try/try-it.js";
import { Progress } from "./progress.js";

export interface Tab {
  /** Its part of the address. */
  view: string;
  label: string;
  Page: ComponentType;
  /** For an address that names one item. */
  Item?: ComponentType<{ id: string }>;
}

/** The pages that a track can name in its tabs. Any other view gets the leaderboard's exhibits. */
const trackPages: Record<string, ComponentType> = {
  "operating-point": OperatingPoint,
  depth: DepthAndSafety,
};

const ofAnyRun: Tab[] = [
  { view: "attempts", label: "Attempts", Page: Attempts, Item: AttemptPage },
  { view: "try", label: "Try it", Page: TryIt, Item: TrialPage },
];

export function tabsOf(overview: Overview): Tab[] {
  if (!isGraded(overview)) return [{ view: "", label: "Progress", Page: Progress }, ...ofAnyRun];
  return [
    { view: "", label: "Leaderboard", Page: LeaderboardPage },
    ...overview.tabs.map((tab) => ({ ...tab, Page: trackPages[tab.view] ?? Exhibits })),
    { view: "slices", label: "Slices", Page: Slices },
    { view: "compare", label: "Side by side", Page: SideBySide },
    { view: "ablations", label: "Ablations", Page: Ablations },
    ...ofAnyRun,
  ];
}
