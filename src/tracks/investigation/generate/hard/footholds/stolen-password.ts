import { HOUR, MINUTE, midnightOf } from "../../../world/time.js";
import type { Foothold } from "../kit/parts.js";
import { mistype, shellOverVpn, workAtDesk } from "../kit/remote-work.js";
import { openTunnel } from "../kit/sessions.js";

export const stolenPassword: Foothold = {
  name: "stolen_password",
  category: "stolen_credentials",
  canBeExercise: true,
  play(scene, stage) {
    const { person, start } = stage;
    // The owner's own slips, from home on the evening before, look like guessing.
    const evening = midnightOf(start) - scene.random.between(3, 4) * HOUR;
    const owner = scene.story.another("owner").scene("evening", Math.round(evening));
    mistype(owner, 0, stage, person.home);
    openTunnel(owner, person, person.home, owner.now + scene.random.int(10, 50) * MINUTE);
    workAtDesk(scene, stage);
    return shellOverVpn(scene, stage, scene.cast.outsider());
  },
};
