import { existsSync } from "node:fs";
import { chromium } from "playwright-core";
import { describeUnless } from "./needs.js";

const executablePath = process.env.CHROMIUM ?? "/usr/bin/chromium";

export const describeWithBrowser = (name, suite) =>
  describeUnless(
    !existsSync(executablePath) && `Chromium at ${executablePath}, or its path in CHROMIUM`,
    name,
    suite,
  );

export const launchBrowser = () => chromium.launch({ executablePath });
