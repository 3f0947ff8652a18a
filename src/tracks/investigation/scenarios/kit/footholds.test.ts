import { describe, expect, it } from "vitest";
import { Random } from "../../../../support/random.js";
import { buildCompany } from "../../world/company.js";
import { HOUR, MINUTE } from "../../world/time.js";
import { Cast } from "./cast.js";
import { byFakeSignInPage, byLeakedKey } from "./cloud-footholds.js";
import {
  byDownload,
  byGuessing,
  byPhishing,
  byRemovableDrive,
  byStolenPassword,
  byTamperedPackage,
  byWebExploit,
} from "./footholds.js";
import { Scene } from "./scene.js";

const footholds = {
  byDownload,
  byFakeSignInPage,
  byGuessing,
  byLeakedKey,
  byPhishing,
  byRemovableDrive,
  byStolenPassword,
  byTamperedPackage,
  byWebExploit,
};

describe.each(Object.entries(footholds))("%s", (_, foothold) => {
  it("tells a root cause in order, within 20 minutes, and marks the intruder's address", () => {
    for (let seed = 0; seed < 20; seed++) {
      const random = new Random(seed);
      const company = buildCompany(random);
      const scene = new Scene(new Cast(company, random), random, company.day + 12 * HOUR, 1000);
      const result = foothold(scene, -20);
      const times = scene.entries.map((entry) => entry.time);
      expect(times).toEqual(times.toSorted((a, b) => a - b));
      expect(times.at(-1)).toBeLessThan(scene.zero - MINUTE);
      expect(scene.steps.some((step) => step.kind === "root" && step.entries.length > 0)).toBe(
        true,
      );
      expect(scene.controlled.has(result.intruder ?? result.from)).toBe(true);
    }
  });
});
