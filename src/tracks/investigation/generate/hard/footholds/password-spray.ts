import * as act from "../../../world/activities/index.js";
import { MINUTE } from "../../../world/time.js";
import type { Foothold } from "../kit/parts.js";
import { shellOverVpn, workAtDesk } from "../kit/remote-work.js";
import { openTunnel } from "../kit/sessions.js";

/** The password is found from one address, and used from another. */
export const passwordSpray: Foothold = {
  name: "password_spray",
  category: "password_guessing",
  canBeExercise: true,
  play(scene, stage) {
    const { person, dwell } = stage;
    const sprayer = scene.cast.outsider();
    const bystanders = scene.random.shuffled(scene.cast.free(scene.company.people));
    const others = bystanders.slice(0, scene.random.int(5, 8));
    const text = `${sprayer.ip} tried passwords at the VPN until ${person.name}'s worked.`;
    scene.root(-dwell - 30, text, "T1110.003");
    scene.alsoUses("T1110.001");
    scene.compromised(sprayer);
    for (const user of [...others, person, ...others]) {
      act.failVpn(scene, user, sprayer);
      scene.wait(scene.random.int(40, 100));
    }
    openTunnel(scene, person, sprayer, scene.now + MINUTE / 4);
    workAtDesk(scene, stage);
    return shellOverVpn(scene, stage, scene.cast.outsider());
  },
};
