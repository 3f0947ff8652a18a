import type { Command } from "commander";
import { addAggregateCommand } from "./aggregate.js";
import { addAuditCommand } from "./audit.js";
import { addBuildIndexCommand } from "./build-index.js";
import { addCompareCommand } from "./compare.js";
import { addDataCommand } from "./data.js";
import { addDemoCommand } from "./demo.js";
import { addEpisodesCommand } from "./episodes.js";
import { addExportCommand } from "./export.js";
import { addInitCommand } from "./init.js";
import { addInvestigateCommand } from "./investigate.js";
import { addLeaderboardCommand } from "./leaderboard.js";
import { addReportCommand } from "./report.js";
import { addRescoreCommand } from "./rescore.js";
import { addRunCommand } from "./run.js";
import { addSampleCommand } from "./sample.js";
import { addScanCommand } from "./scan.js";
import { addServeCommand } from "./serve.js";
import { addToolsSmokeCommand } from "./tools-smoke.js";
import { addTracesCommand } from "./traces.js";
import { addTrainCommand } from "./train.js";
import { addVerifyCommand } from "./verify.js";
import { addViewCommand } from "./view.js";
import { addWorkerCommand } from "./worker.js";

/** In the order of `--help`. Each file imports the library only when its command runs, to keep start-up quick. */
export const commands: ((program: Command) => void)[] = [
  addDemoCommand,
  addInitCommand,
  addDataCommand,
  addBuildIndexCommand,
  addSampleCommand,
  addToolsSmokeCommand,
  addRunCommand,
  addRescoreCommand,
  addViewCommand,
  addReportCommand,
  addExportCommand,
  addVerifyCommand,
  addLeaderboardCommand,
  addCompareCommand,
  addAggregateCommand,
  addAuditCommand,
  addScanCommand,
  addTrainCommand,
  addEpisodesCommand,
  addInvestigateCommand,
  addTracesCommand,
  addServeCommand,
  addWorkerCommand,
];
