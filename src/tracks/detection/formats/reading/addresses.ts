import ipaddr from "ipaddr.js";
import type { Database } from "../../../../support/database.js";
import { counted, shorten } from "../../../../support/text.js";
import { unsetWords } from "../sql/cells.js";

const octet = String.raw`(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;
const macAddress = /^[\da-f]{2}(:[\da-f]{2}){5}$/i;
const longestToken = 64;

/** The one spelling of an address, or undefined if the text is none. */
export function spellAddress(text: string): string | undefined {
  const parts = /^\d{1,3}(\.\d{1,3}){3}$/.test(text) ? text.split(".").map(Number) : [];
  if (parts.length > 0) return parts.every((part) => part < 256) ? parts.join(".") : undefined;
  if (macAddress.test(text)) return text.toLowerCase();
  // Some exports store IPv4 as an integer. Small numbers are more likely the names of anonymised hosts.
  const number = /^\d{8,10}(\.0)?$/.test(text) ? Number(text) : 0;
  if (number >= 2 ** 24 && number < 2 ** 32) return [24, 16, 8, 0].map((shift) => (number >>> shift) & 255).join(".");
  const bare = text.replace(/^\[(.*)\]$/, "$1");
  return bare.includes(":") && ipaddr.IPv6.isValid(bare) ? ipaddr.process(bare).toString() : undefined;
}

function faultOf(token: string): string | null {
  if (unsetWords.includes(token)) return "an address is empty";
  const shown = `the address ${JSON.stringify(shorten(token, 40))}`;
  if (token.length > longestToken) return `${shown} is over ${longestToken} characters long`;
  if (/[\p{C}\ufffd]/u.test(token)) return `${shown} holds control characters or damaged text`;
  const destroyed = /^(\d{1,3}(,\d{3}){3}|[12]\d{11}|\d[.,]\d+E\+\d+|#(N\/A|[A-Z/0]+[!?]|#+))$/.test(token);
  return destroyed ? `a spreadsheet has destroyed ${shown}, so export the file again from its source` : null;
}

/**
 * Gives each address in `file_rows` its one spelling, lists them in `addresses`, and rejects rows whose addresses are damaged. Only the distinct
 * values that aren't plain IPv4 leave DuckDB. Returns warnings.
 */
export async function normaliseAddresses(database: Database): Promise<string[]> {
  await database.run(`CREATE TABLE addresses AS
    SELECT src_ip AS address FROM file_rows WHERE fate = 'kept' UNION SELECT dst_ip FROM file_rows WHERE fate = 'kept'`);
  const unusual = await database.rows<{ text: string }>(
    `SELECT address AS text FROM addresses WHERE NOT regexp_full_match(text, '(${octet}\\.){3}${octet}') ORDER BY text`,
  );
  const tokens: string[] = [];
  const changes = unusual.flatMap(({ text }) => {
    const token = text.trim();
    const address = spellAddress(token);
    const fault = address === undefined ? faultOf(token) : null;
    if (address === undefined && fault === null) tokens.push(token);
    return fault !== null || (address ?? token) !== text ? [{ text, address: address ?? token, fault }] : [];
  });

  if (changes.length > 0) {
    await database.run(
      `CREATE TABLE respelled AS SELECT unnest(from_json($changes,
        '[{"text": "VARCHAR", "address": "VARCHAR", "fault": "VARCHAR"}]'), recursive := true)`,
      { changes: JSON.stringify(changes) },
    );
    for (const column of ["src_ip", "dst_ip"]) {
      await database.run(`
        UPDATE file_rows SET fate = 'rejected', note = fault FROM respelled
          WHERE ${column} = text AND fault IS NOT NULL AND fate = 'kept';
        UPDATE file_rows SET ${column} = address FROM respelled WHERE ${column} = text AND fault IS NULL`);
    }
    await database.run(`CREATE OR REPLACE TABLE addresses AS SELECT DISTINCT coalesce(respelled.address, addresses.address) AS address
      FROM addresses LEFT JOIN respelled ON addresses.address = text; DROP TABLE respelled`);
  }
  const examples = tokens.slice(0, 3).map((token) => JSON.stringify(token));
  const hosts = counted(
    tokens.length,
    "host name is not an IP address and was",
    "host names are not IP addresses and were",
  );
  return tokens.length > 0 ? [`${hosts} kept as written, such as ${examples.join(", ")}.`] : [];
}
