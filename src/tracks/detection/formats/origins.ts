/**
 * While an index is built, one number stands for where a flow came from, which is far cheaper to sort than a path. It
 * is the file's id above the line's number, or minus the id of the attack for which the flow was made.
 */
const lineBits = 40;

export function originOf(file: string, line: string): string {
  return `((${file}::BIGINT << ${lineBits}) + ${line})`;
}

/** The table of origins, for a query that has `flow_id` and `origin`. It reads the tables `files` and `uids`. */
export function originsQuery(flows: string): string {
  return `SELECT flow_id, path AS file, CASE WHEN origin >= 0 THEN origin & ${2 ** lineBits - 1} END AS line, uid,
      CASE WHEN origin < 0 THEN (-origin)::INTEGER END AS injected_attack
    FROM (${flows}) LEFT JOIN files ON files.file = origin >> ${lineBits} LEFT JOIN uids USING (origin)`;
}
