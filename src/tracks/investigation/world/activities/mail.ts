import { syslog } from "../../sources/linux.js";
import { pairs } from "../../sources/message.js";
import { newFlow, zeek } from "../../sources/network.js";
import { hex } from "../identifiers.js";
import type { Outsider, Person, Process } from "../model.js";
import type { Recorder } from "../recorder.js";
import { writeFile } from "./files.js";
import { desktop, run } from "./processes.js";

export interface Mail {
  from: Outsider;
  to: Person;
  subject: string;
  /** The part of the sender's address before the @. */
  sender?: string;
  attachment?: string;
  link?: string;
}

export function deliverMail(
  log: Recorder,
  { from, to, subject, sender = "info", attachment, link }: Mail,
): void {
  const { mailGateway, domain } = log.company;
  const [mailfrom, rcptto] = [`${sender}@${from.domain}`, `${to.name}@${domain}`];
  const id = hex(log.random, 10).toUpperCase();
  zeek(
    log,
    "smtp",
    newFlow(log, from, mailGateway, 25),
    { mailfrom, rcptto: [rcptto], subject },
    { helo: from.domain, last_reply: `250 queued as ${id}` },
  );
  const text = `${id}: ${pairs({ client: from.ip, from: mailfrom, to: rcptto, user: to.name, subject, attachment, link, status: "sent" })}`;
  syslog(log, mailGateway, "postfix", text, { user: to.name, src: from.ip, dst: mailGateway.ip });
}

/** Outlook saves the attachment and opens it. Returns the program that shows it. */
export function openAttachment(log: Recorder, person: Person, name: string): Process {
  const outlook = desktop(log, person, "OUTLOOK.EXE");
  const path = `C:\\Users\\${person.name}\\AppData\\Local\\Microsoft\\Windows\\INetCache\\Content.Outlook\\${name}`;
  writeFile(log, outlook, path);
  const program = /\.xls/.test(name)
    ? "EXCEL.EXE"
    : /\.doc/.test(name)
      ? "WINWORD.EXE"
      : /\.(js|vbs)$/.test(name)
        ? "wscript.exe"
        : "msedge.exe";
  return run(log, outlook, `${program} "${path}"`);
}
