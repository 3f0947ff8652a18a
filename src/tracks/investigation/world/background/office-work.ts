import * as act from "../activities/index.js";
import type { Person } from "../model.js";
import type { Recorder } from "../recorder.js";
import { HOUR, midnightOf } from "../time.js";
import type { Routine } from "./routine.js";

const DOCUMENTS = [
  "Budget",
  "Forecast",
  "Invoice",
  "Rota",
  "Quote",
  "Minutes",
  "Order",
  "Statement",
];
export const SUBJECTS = [
  "Your order has shipped",
  "Invoice attached",
  "Meeting notes",
  "Action needed: confirm your details",
  "Weekly digest",
  "Updated price list",
  "Payment overdue",
];

export function documentName({ random }: Recorder): string {
  return `${random.pick(DOCUMENTS)}_${random.int(1000, 9999)}.${random.pick(["xlsx", "xlsx", "docx", "docx", "xlsm", "pdf"])}`;
}

/** A routine of one person, within that person's own working hours. */
function daily(weight: number, play: (log: Recorder, person: Person) => void): Routine {
  return {
    weight,
    play(log) {
      const person = log.random.pick(log.company.people);
      log.now =
        midnightOf(log.now) + Math.round((person.startsAt + log.random.between(0, 9)) * HOUR);
      play(log, person);
    },
  };
}

/**
 * People work from home before they set out and after they get back, so nobody is in two places at
 * once.
 */
function goHome(log: Recorder, { startsAt }: Person): void {
  const hour =
    startsAt +
    (log.random.chance(0.5) ? log.random.between(-1.5, -0.7) : log.random.between(9.7, 11));
  log.now = midnightOf(log.now) + Math.round(hour * HOUR);
}

export const WORK_FROM_HOME = daily(2, (log, user) => {
  goHome(log, user);
  if (log.random.chance(0.3)) act.failVpn(log, user, user.home);
  log.wait(log.random.int(5, 30));
  const from = act.joinVpn(log, user, user.home);
  log.wait(log.random.int(20, 120));
  act.run(log, act.logOn(log, { user, from, to: user.workstation, via: "rdp" }), "OUTLOOK.EXE");
});

export const OFFICE_WORK: Routine[] = [
  daily(6, act.unlock),
  daily(9, (log, person) =>
    act.connect(log, act.desktop(log, person, "msedge.exe"), log.random.pick(log.company.sites)),
  ),
  daily(2, (log, person) => {
    const browser = act.desktop(log, person, "msedge.exe");
    const name = documentName(log);
    act.http(log, browser, log.random.pick(log.company.sites), { uri: `/files/${name}` });
    act.writeFile(log, browser, `C:\\Users\\${person.name}\\Downloads\\${name}`);
  }),
  daily(5, (log, to) => {
    const { random, company } = log;
    const attachment = random.chance(0.5) ? documentName(log) : undefined;
    const from = random.pick(company.sites);
    const link = attachment ? undefined : `https://${from.domain}/view/${random.int(1000, 9999)}`;
    act.deliverMail(log, {
      from,
      to,
      subject: random.pick(SUBJECTS),
      sender: random.pick(["info", "accounts", "sales", "noreply"]),
      attachment,
      link,
    });
    log.wait(random.int(60, 1500));
    if (attachment) act.openAttachment(log, to, attachment);
  }),
  daily(4, (log, user) => {
    const session = act.logOn(log, {
      user,
      from: user.workstation,
      to: log.company.fileServer,
      via: "smb",
    });
    act.useShare(
      log,
      session,
      user.department,
      documentName(log),
      log.random.pick(["read", "read", "write"]),
    );
  }),
  daily(3, (log, person) => {
    const path = `C:\\Users\\${person.name}\\Documents\\${log.random.pick(DOCUMENTS)}.docx`;
    const word = act.run(log, act.desktop(log, person), `WINWORD.EXE "${path}"`);
    log.wait(log.random.int(60, 900));
    act.writeFile(log, word, path);
  }),
  daily(5, (log, user) => {
    const caller = { user, from: log.random.chance(0.5) ? user.home : user.workstation };
    if (caller.from === user.home) goHome(log, user);
    const device = user.workstation.name;
    if (log.random.chance(0.2)) act.signIn(log, caller, { result: "wrong_password", device });
    log.wait(log.random.int(5, 30));
    act.signIn(log, caller, {
      app: log.random.pick(["Office 365", "Microsoft Teams", "SharePoint Online"]),
      device,
    });
    if (log.random.chance(0.1))
      act.changeDirectory(log, caller, "User registered security info", user.name, {
        Method: "Authenticator app",
      });
  }),
  WORK_FROM_HOME,
  daily(3, (log, user) => {
    const service = log.random.pick(log.company.serviceAccounts).name;
    act.requestTicket(
      log,
      user,
      user.workstation,
      service,
      service === "svc_print" ? "rc4" : "aes",
    );
  }),
  daily(0.4, (log, person) => {
    act.plugInDrive(log, person.workstation);
    log.wait(log.random.int(10, 90));
    act.writeFile(log, act.desktop(log, person), `E:\\${documentName(log)}`);
  }),
];
