import { shellAtDesk } from "../kit/desk-work.js";
import type { Innocent } from "../kit/parts.js";

export const atDesk: Innocent = {
  name: "at_desk",
  category: "approved_change",
  isOnTicket: true,
  play: shellAtDesk,
};
