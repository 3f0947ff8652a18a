import { authorise, exerciseTicket, supportTicket } from "../innocents/authorised.js";
import { awayTicket } from "../innocents/over-vpn.js";
import type { Context } from "../kit/parts.js";

/**
 * An approved ticket would make the intrusion harmless, but it names other addresses than the
 * intruder's.
 */
export const wrongPermission: Context = {
  name: "wrong_permission",
  chance: 0.6,
  play({ world, random }, { stage, isAttack, firstShell, story }) {
    const used = [...story.controlled()].filter((thing) => thing.type === "outsider");
    if (!isAttack || used.length === 0) return;
    const addresses = used.map(() => world.cast.outsider().ip).join(" and ");
    const wordings = [exerciseTicket];
    if (firstShell.host === stage.remoteDesktop) wordings.push(awayTicket);
    if (firstShell.host === stage.person.workstation) wordings.push(supportTicket);
    authorise(world, stage, firstShell, random.pick(wordings)(addresses));
  },
};
