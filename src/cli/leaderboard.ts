import { type Command, Option } from "commander";
import type { StoredRun } from "../engine/run/metadata.js";
import type { OutputFormat } from "../results/leaderboard/render.js";
import type { CommunityResult } from "../sharing.js";
import { action } from "../terminal/action.js";
import { positiveInteger } from "../terminal/flag-values.js";
import { tracks } from "../tracks.js";
import { type StatisticsFlags, trafficOf, withStatisticsFlags } from "./statistics-flags.js";

type Flags = StatisticsFlags & {
  outputFormat: OutputFormat;
  out?: string;
  data?: string;
  verify: boolean;
  minCases?: number;
};

export function addLeaderboardCommand(program: Command): void {
  const command = program
    .command("leaderboard")
    .description("rank the contestants of runs or bundles, with intervals and floors")
    .argument("[runs...]", "run ids, prefixes of them, folders, or bundles (default: latest)")
    .option("--out <folder>", "also write the table as a web page, Markdown, CSV and JSON")
    .option(
      "--data <path>",
      "the flow files or episodes that the bundles were played on, if they aren't stored here",
    )
    .option("--no-verify", "take the bundles' scores at their word")
    .option(
      "--min-cases <n>",
      "list a run of fewer cases without a rank, so that it can't narrow the others'",
      positiveInteger,
    )
    .addOption(
      new Option("--output-format <format>", "how to print it")
        .choices(["text", "markdown", "csv"])
        .default("text"),
    );
  withStatisticsFlags(command).action(
    action<Flags>(async ({ flags, operands, config, job }) => {
      const { cluster, outputFormat } = flags;
      const traffic = trafficOf(flags);
      const references = operands.length > 0 ? operands : ["latest"];
      const { isBundle } = await import("../results/bundle/format.js");
      if (flags.out !== undefined || flags.minCases !== undefined || references.some(isBundle)) {
        const { communityLeaderboard } = await import("../sharing.js");
        const community = await communityLeaderboard(config, references, {
          ...flags,
          ...job,
          traffic,
        });
        const { refusalNotes } = await import("../results/community/write-site.js");
        for (const note of refusalNotes(community.refused)) job.log.warn(note);
        if (community.files.length > 0) job.log.info(`Wrote ${community.files.join(", ")}.`);
        return { json: community, text: await renderCommunity(community, outputFormat) };
      }

      const { findRun } = await import("../engine/run/metadata.js");
      const { updateGrades } = await import("../results/play-run.js");
      const { gatherField } = await import("../results/leaderboard/field.js");
      const { rankField } = await import("../results/leaderboard/build.js");
      const { renderCsv, renderLeaderboard } = await import("../results/leaderboard/render.js");
      const runs = references.map((reference) => findRun(config, reference));
      await updateGrades(tracks, config, runs, job);
      const first = runs[0] as StoredRun;
      const { scoreboard } = tracks.get(first.metadata.track);
      const field = await gatherField(scoreboard, runs);
      const board = rankField(scoreboard, field, cluster);
      if (!traffic) return { json: board, text: renderLeaderboard(board, outputFormat) };

      const { operatingColumns, operatingTable, renderOperatingTable } = await import(
        "../tracks/detection/analysis/operating-table.js"
      );
      const inOrder = board.entries.flatMap((entry) =>
        field.listed.filter(({ label }) => label === entry.label),
      );
      const table = operatingTable(first, inOrder, traffic, cluster);
      const text =
        outputFormat === "csv"
          ? renderCsv(
              { ...board, notes: [...board.notes, ...table.notes] },
              operatingColumns(table),
            )
          : `${renderLeaderboard(board, outputFormat)}\n\n${renderOperatingTable(table, outputFormat)}`;
      return { json: { ...board, operating_point: table }, text };
    }),
  );
}

async function renderCommunity({ tables }: CommunityResult, format: OutputFormat): Promise<string> {
  const [{ renderCsv, renderLeaderboard }, { renderSubmissions, statusColumn }, operating] =
    await Promise.all([
      import("../results/leaderboard/render.js"),
      import("../results/community/write-site.js"),
      import("../tracks/detection/analysis/operating-table.js"),
    ]);
  const parts = tables.flatMap((table) => {
    const day = table.operating_point ? [table.operating_point] : [];
    if (format === "csv") {
      const notes = [...table.notes, ...day.flatMap((one) => one.notes)];
      return renderCsv({ ...table, notes }, [
        statusColumn(table),
        ...day.flatMap(operating.operatingColumns),
      ]);
    }
    const days = day.map((one) => operating.renderOperatingTable(one, format));
    return [renderLeaderboard(table, format), ...days, renderSubmissions(table, format)];
  });
  return parts.join("\n\n");
}
