import { MINUTE } from "../../../world/time.js";
import type { Context } from "../kit/parts.js";
import { setOff } from "../objectives/triggers.js";
import { TICKET_SCOPE, visit } from "../pivots/visit.js";
import { winrm } from "../pivots/winrm.js";

/**
 * A colleague does the same work on the alert's host, with its account, under a valid ticket. Both
 * twins have that ticket, so an attack falls inside it too.
 */
export const lookAlike: Context = {
  name: "look_alike",
  chance: 1,
  play(story, { stage, worker, isOnTicket }) {
    const { world, random } = story;
    const { host, user: account } = worker;
    const person = stage.colleague;
    const workAt = stage.alertAt + random.pick([-1, -1, 1]) * random.int(14 * MINUTE, 45 * MINUTE);
    const at = workAt - random.int(10 * MINUTE, 40 * MINUTE);
    const shell = visit(story, {
      host,
      account,
      person,
      at,
      minutes: 90,
      pivot: winrm,
      hasTicket: false,
    });
    const scene = story.scene("work", workAt);
    stage.objective.play(scene, setOff(scene, shell, stage.trigger));

    const people = isOnTicket
      ? [person, stage.person]
      : [person, random.pick(world.cast.free(world.company.operators))];
    const period = { start: Math.min(stage.start, at) - 60 * MINUTE, end: stage.end + 60 * MINUTE };
    world.addTicket(`${stage.objective.work} ${TICKET_SCOPE}`, [host, account, ...people], period);
  },
};
