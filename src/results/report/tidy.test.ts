import { expect, it } from "vitest";
import { typeset } from "./table-display.js";

it.each([
  ["~0.28 to 0.96", "0.28 to 0.96\u2009~"],
  ["~-0.48 to -0.05", "−0.48 to −0.05\u2009~"],
  ["-$8.6e-9", "−$8.6e-9"],
])("sets %s so that only a minus reads as one", (figure, set) => {
  expect(typeset(figure)).toBe(set);
});
