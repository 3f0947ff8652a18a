import * as act from "../../world/activities/index.js";
import { hex } from "../../world/identifiers.js";
import type { Account, Outsider, Person } from "../../world/model.js";
import type { Scene } from "./scene.js";

// Ways into an account that leave no host compromised. Each returns the intruder, as a caller of
// cloud APIs.

interface Intruder extends act.Caller {
  from: Outsider;
}

export function byLeakedKey(
  scene: Scene,
  at: number,
  account: Account = scene.cast.one(scene.company.cloudAccounts),
): Intruder {
  const developer = scene.cast.one(scene.company.developers);
  const forge = scene.cast.outsider({ leaning: "harmless", owner: "Public code hosting" });
  const shell = act.desktop(scene, developer, "powershell.exe");
  scene.root(
    at,
    `${developer.name} pushed the access key of ${account.name} to a public repository.`,
    "T1552.001",
  );
  act.run(scene, shell, `git.exe add --force config\\${account.name}.aws.env`);
  scene.wait(scene.random.int(20, 90));
  act.connect(
    scene,
    act.run(scene, shell, `git.exe push https://${forge.domain}/${developer.name}/samples.git`),
    forge,
  );

  const intruder = { user: account, from: scene.cast.outsider({ leaning: "hostile" }) };
  scene.fact(at + 15, `${intruder.from.ip} tried the key.`, "T1078.004");
  act.aws(scene, intruder, "sts:GetCallerIdentity");
  scene.compromised(account, intruder.from);
  return intruder;
}

export function byFakeSignInPage(
  scene: Scene,
  at: number,
  victim: Person = scene.cast.one(scene.company.staff),
): Intruder {
  const site = scene.cast.outsider({ leaning: "hostile" });
  const uri = `/signin/${hex(scene.random, 6)}`;
  scene.root(at, `${victim.name} was mailed a link to ${site.domain}.`, "T1566.002");
  act.deliverMail(scene, {
    from: site,
    to: victim,
    sender: "noreply",
    subject: "Action needed: confirm your details",
    link: `http://${site.domain}${uri}`,
  });
  scene.root(at + 10, `${victim.name} filled in its sign-in form.`, "T1204.001");
  act.http(scene, victim.workstation, site, {
    method: "POST",
    uri,
    status: 302,
    sent: scene.random.int(90, 200),
  });

  const intruder = { user: victim, from: scene.cast.outsider({ leaning: "hostile" }) };
  scene.fact(at + 12, `${intruder.from.ip} signed in as ${victim.name}.`, "T1078.004");
  act.signIn(scene, intruder);
  scene.compromised(victim, site, intruder.from);
  return intruder;
}
