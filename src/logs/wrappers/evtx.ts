import type { JsonObject } from "../../support/json.js";
import { readEvtx } from "../evtx/read.js";
import type { Wrapper } from "./wrapper.js";

export const evtx: Wrapper = {
  holds: (_head, input) => input.kind === "evtx",
  async *read(input, _head, onDamage) {
    const records = readEvtx(input.bytes(), {
      name: input.name,
      onDamage: ({ message }) => onDamage(`${input.name} is damaged: ${message}.`),
    });
    for await (const record of records) yield [record as JsonObject];
  },
};
