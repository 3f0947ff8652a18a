import ipaddr from "ipaddr.js";
import type { Database } from "../../../../support/database.js";
import { createTable, dropTables, type Table, tableOfRows } from "../../../../support/tables.js";
import { counted, shorten } from "../../../../support/text.js";
import { unsetWords } from "../sql/cells.js";
import type { AddressRow, FileRow } from "../tables.js";

const octet = String.raw`(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;
const macAddress = /^[\da-f]{2}(:[\da-f]{2}){5}$/i;
const longestToken = 64;

/** The one spelling of an address, or undefined if the text is none. */
export function spellAddress(text: string): string | undefined {
  const parts = /^\d{1,3}(\.\d{1,3}){3}$/.test(text) ? text.split(".").map(Number) : [];
  if (parts.length > 0) return parts.every((part) => part < 256) ? parts.join(".") : undefined;
  if (macAddress.test(text)) return text.toLowerCase();
  // Some exports store IPv4 as an integer. Small numbers are more likely the names of anonymised
  // hosts.
  const number = /^\d{8,10}(\.0)?$/.test(text) ? Number(text) : 0;
  if (number >= 2 ** 24 && number < 2 ** 32)
    return [24, 16, 8, 0].map((shift) => (number >>> shift) & 255).join(".");
  const bare = text.replace(/^\[(.*)\]$/, "$1");
  return bare.includes(":") && ipaddr.IPv6.isValid(bare)
    ? ipaddr.process(bare).toString()
    : undefined;
}

function faultOf(token: string): string | null {
  if (unsetWords.includes(token)) return "an address is empty";
  const shown = `the address ${JSON.stringify(shorten(token, 40))}`;
  if (token.length > longestToken) return `${shown} is over ${longestToken} characters long`;
  if (/[\p{C}\ufffd]/u.test(token)) return `${shown} holds control characters or damaged text`;
  const destroyed =
    /^(\d{1,3}(,\d{3}){3}|[12]\d{11}|\d[.,]\d+E\+\d+|#(N\/A|[A-Z/0]+[!?]|#+))$/.test(token);
  return destroyed
    ? `a spreadsheet has destroyed ${shown}, so export the file again from its source`
    : null;
}

interface Respelling {
  text: string;
  address: string;
  fault: string | null;
}

async function respell(
  database: Database,
  rows: Table<FileRow>,
  written: Table<AddressRow>,
  changes: Respelling[],
): Promise<Table<AddressRow>> {
  const types = { text: "VARCHAR", address: "VARCHAR", fault: "VARCHAR" };
  const respellings = await tableOfRows(database, "respellings", types, changes);
  for (const column of ["src_ip", "dst_ip"]) {
    await database.run(`
      UPDATE ${rows} SET status = 'rejected', note = fault FROM ${respellings}
        WHERE ${column} = text AND fault IS NOT NULL AND status = 'kept';
      UPDATE ${rows} SET ${column} = address FROM ${respellings} WHERE ${column} = text AND fault IS NULL`);
  }
  const addresses = await createTable<AddressRow>(
    database,
    "respelled_addresses",
    `SELECT DISTINCT coalesce(changed.address, written.address) AS address
    FROM ${written} AS written LEFT JOIN ${respellings} AS changed ON written.address = text`,
  );
  await dropTables(database, written, respellings);
  return addresses;
}

function hostNameWarnings(names: string[]): string[] {
  if (names.length === 0) return [];
  const examples = names.slice(0, 3).map((name) => JSON.stringify(name));
  const hosts = counted(
    names.length,
    "host name is not an IP address and was",
    "host names are not IP addresses and were",
  );
  return [`${hosts} kept as written, such as ${examples.join(", ")}.`];
}

/**
 * Gives each address of the rows its one spelling, and rejects rows whose addresses are damaged.
 * Only the distinct values that aren't plain IPv4 leave DuckDB.
 */
export async function normaliseAddresses(
  database: Database,
  rows: Table<FileRow>,
): Promise<{ addresses: Table<AddressRow>; warnings: string[] }> {
  const kept = `${rows} WHERE status = 'kept'`;
  const written = await createTable<AddressRow>(
    database,
    "addresses",
    `SELECT src_ip AS address FROM ${kept} UNION SELECT dst_ip FROM ${kept}`,
  );
  const unusual = await database.rows<AddressRow>(
    `FROM ${written} WHERE NOT regexp_full_match(address, '(${octet}\\.){3}${octet}') ORDER BY address`,
  );
  const hostNames: string[] = [];
  const changes: Respelling[] = [];
  for (const { address: text } of unusual) {
    const token = text.trim();
    const spelled = spellAddress(token);
    const fault = spelled === undefined ? faultOf(token) : null;
    const address = spelled ?? token;
    if (spelled === undefined && fault === null) hostNames.push(token);
    if (fault !== null || address !== text) changes.push({ text, address, fault });
  }
  const addresses = changes.length > 0 ? await respell(database, rows, written, changes) : written;
  return { addresses, warnings: hostNameWarnings(hostNames) };
}
