import { readEvtx } from "../../src/logs/evtx/read.js";

/** All that can be read of a file, and the damage that the reader reports. */
export async function readPartly(file) {
  const [records, damages] = [[], []];
  for await (const record of readEvtx([file], { onDamage: (found) => damages.push(found) }))
    records.push(record);
  return { records, damages };
}

/** Overwrites a few stretches of the bytes with noise, zeros, ones, or bytes from elsewhere in them. */
export function damageBytes(bytes, random) {
  for (let left = random.int(1, 4); left > 0; left--) {
    const stretch = bytes
      .subarray(random.int(0, bytes.length - 1))
      .subarray(0, random.pick([1, 1, 2, 4, 40, 600]));
    const kind = random.pick(["noise", "zeros", "ones", "copy"]);
    if (kind === "noise") stretch.set(stretch.map(() => random.int(0, 255)));
    else if (kind === "copy") bytes.copy(stretch, 0, random.int(0, bytes.length - 1));
    else stretch.fill(kind === "zeros" ? 0 : 0xff);
  }
}
