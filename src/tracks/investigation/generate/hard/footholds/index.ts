import type { Foothold } from "../kit/parts.js";
import { download } from "./download.js";
import { earlierImplant } from "./earlier-implant.js";
import { insider } from "./insider.js";
import { macro } from "./macro.js";
import { passwordSpray } from "./password-spray.js";
import { removableDrive } from "./removable-drive.js";
import { signInPage } from "./sign-in-page.js";
import { stolenPassword } from "./stolen-password.js";
import { tamperedPackage } from "./tampered-package.js";
import { unloggedEntry } from "./unlogged-entry.js";
import { webExploit } from "./web-exploit.js";

export const FOOTHOLDS: Foothold[] = [
  macro,
  download,
  removableDrive,
  tamperedPackage,
  signInPage,
  passwordSpray,
  stolenPassword,
  webExploit,
  insider,
  earlierImplant,
  unloggedEntry,
];
