import { UserError } from "../../../../support/errors.js";
import { counted, shorten } from "../../../../support/text.js";
import type { TableFile } from "../../formats/table-file.js";

/** A comma can only be a decimal mark here: a score has no thousands. */
export function scoreOf(text: string, file: TableFile, line: number): number {
  const [, digits, percent] =
    /^([+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?)\s*(%)?$/i.exec(text) ?? [];
  const score = Number(`${digits?.replace(",", ".")}${percent ? "e-2" : ""}`);
  if (Number.isFinite(score)) return score;
  throw new UserError(
    `${file.place(line)}: the score "${shorten(text, 40)}" is not a number. Give one, such as 0.25.`,
  );
}

/** Spreadsheets and data frames write 1234 as "1,234" or "1234.0". */
function idOf(text: string): number {
  if (/^[1-9]\d{0,2}([,.' \u00a0\u202f]\d{3})+$/.test(text) && !/^\d+\.000$/.test(text))
    return Number(text.replace(/\D/g, ""));
  return /^\d+([.,]0+|(\.\d+)?e\+?\d+)?$/i.test(text) ? Number(text.replace(",", ".")) : Number.NaN;
}

/** The score of every flow of the index, by its `flow_id`. */
export async function readFlowScores(file: TableFile, flowCount: number): Promise<Float64Array> {
  const scores = new Float64Array(flowCount).fill(Number.NaN);
  let given = 0;
  for await (const rows of file.rows(["flowid", "score"])) {
    for (const { line, cells } of rows) {
      const [idText = "", scoreText = ""] = cells;
      const id = idOf(idText);
      const earlier = scores[id];
      if (earlier === undefined) {
        const fault = `the flow_id "${shorten(idText, 40)}" is unknown`;
        const range = `This index numbers its flows from 0 to ${flowCount - 1}`;
        throw new UserError(`${file.place(line)}: ${fault}. ${range}: score its flows.parquet.`);
      }
      if (!Number.isNaN(earlier))
        throw new UserError(
          `${file.place(line)}: the flow_id ${id} is a duplicate. Give each flow one score.`,
        );
      scores[id] = scoreOf(scoreText, file, line);
      given++;
    }
  }
  if (given === flowCount) return scores;
  const missing = `${counted(flowCount - given, "flow")} of this index`;
  const first = `first the flow_id ${scores.findIndex(Number.isNaN)}`;
  throw new UserError(
    `${file.path} is missing ${missing}, ${first}: score every row of its flows.parquet.`,
  );
}
