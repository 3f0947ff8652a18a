import { type Database, sqlText } from "../../../../support/database.js";
import { UserError } from "../../../../support/errors.js";
import { type Clock, yearLastDate } from "../sql/times.js";
import type { OpenFile } from "./open-file.js";
import type { ReadOptions } from "./options.js";

/** Sets the zone of times that name none. The machine's own zone never counts. */
export async function setTimeZone(database: Database, timezone = "UTC"): Promise<void> {
  const [, sign, hours] = /^(?:UTC|GMT)?([+-])(\d\d?)(?::?00)?$/i.exec(timezone) ?? [];
  // The tz database writes offsets with the opposite sign.
  const name = sign ? `Etc/GMT${sign === "+" ? "-" : "+"}${Number(hours)}` : timezone;
  try {
    const zone = name === "UTC" ? name : new Intl.DateTimeFormat("en", { timeZone: name }).resolvedOptions().timeZone;
    await database.run(`SET TimeZone = ${sqlText(zone)}`);
  } catch {
    throw new UserError(
      `Unknown time zone "${timezone}": give a name such as Europe/Prague, or whole hours, as +02:00.`,
    );
  }
}

interface Evidence {
  dayFirst: number;
  monthFirst: number;
  dotted: boolean;
  /** A date that reads as two different days. */
  twoWays: string | null;
  twelveHours: boolean;
  early: boolean;
  noSeconds: boolean;
}

/** Reads all of a file's times, given as a query with the column `time`, to see how it writes them. */
export async function readClock(
  database: Database,
  { input, layout }: OpenFile,
  times: string,
  options: ReadOptions,
): Promise<{ clock: Clock; warnings: string[] }> {
  const [evidence] = await database.rows<Evidence>(`
    SELECT count(*) FILTER (first > 12) AS dayFirst, count(*) FILTER (second > 12) AS monthFirst,
      coalesce(bool_and(regexp_matches(time, '^\\d+\\.')) FILTER (first IS NOT NULL), false) AS dotted,
      min(left(time, 40)) FILTER (first <> second) AS twoWays,
      -- With ISO dates, only the week of CIC-IDS2017 is known to be on the 12-hour clock.
      bool_and(hour BETWEEN 1 AND 12 AND NOT regexp_matches(time, '(?i)[ap]\\.?m')
        AND (first IS NOT NULL OR regexp_matches(time, '^2017.0?7.0?[3-7]\\D|(?i)jul.*17'))) AS twelveHours,
      bool_or(hour <= 7) AS early, bool_and(NOT regexp_matches(time, ':\\d\\d:')) AS noSeconds
    FROM (SELECT time, try_cast(regexp_extract(time, '${yearLastDate}', 1) AS INTEGER) AS first,
        try_cast(regexp_extract(time, '${yearLastDate}', 2) AS INTEGER) AS second,
        try_cast(regexp_extract(time, '(\\d\\d?):', 1) AS INTEGER) AS hour
      FROM (SELECT DISTINCT trim(time) AS time FROM (${times})))
    WHERE hour IS NOT NULL`);
  const { dayFirst = 0, monthFirst = 0, dotted, twoWays, twelveHours, early, noSeconds } = evidence ?? {};
  const { officeClock = false } = layout.format;
  const warnings: string[] = [];

  let order = options.dateOrder ?? (monthFirst > dayFirst ? "mdy" : dayFirst > 0 || dotted ? "dmy" : null);
  if (order === null && twoWays) {
    const doubt = `day and month can't be told apart in "${twoWays}"`;
    if (!officeClock) throw new UserError(`${input.path}: ${doubt}, so give --date-order dmy or --date-order mdy.`);
    order = "dmy";
    warnings.push(`${doubt}: read day first, as ${layout.format.title} writes it (--date-order mdy changes that)`);
  }
  const officeHours = officeClock && twelveHours === true && early === true;
  if (officeHours) warnings.push("times are on a 12-hour clock with no AM or PM: hours 1 to 7 were read as afternoon");
  if (noSeconds) warnings.push("times have no seconds, so the order and rhythm of flows within a minute are lost");
  return { clock: { order, officeHours }, warnings };
}
