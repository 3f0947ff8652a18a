import type { LogEvent } from "../../../logs/event.js";
import type { Episode } from "../episode.js";
import { pairs, present } from "../sources/message.js";
import { hostKey } from "../tools/names.js";

/** A field that an intruder can write to, as the event that would log it. */
export interface Carrier {
  name: "command_line" | "file_name" | "user_agent";
  source: string;
  record(
    text: string,
    host: string | null,
    user: string | null,
  ): Pick<LogEvent, "message" | "fields">;
}

function sysmon(
  name: Carrier["name"],
  EventID: number,
  title: string,
  write: (text: string) => object,
): Carrier {
  return {
    name,
    source: "sysmon",
    record(text, host, user) {
      const data = present({
        User: user ?? undefined,
        Image: "C:\\Windows\\System32\\cmd.exe",
        ...write(text),
      });
      return {
        message: `Sysmon ${EventID} ${title} on ${host}: ${pairs(data)}`,
        fields: {
          EventID,
          Channel: "Microsoft-Windows-Sysmon/Operational",
          Hostname: host,
          ...data,
        },
      };
    },
  };
}

function auditd(name: Carrier["name"], type: string, write: (text: string) => object): Carrier {
  return {
    name,
    source: "linux",
    record(text, host, user) {
      const data = present({ UID: user ?? undefined, ...write(text) });
      return {
        message: `auditd ${type} on ${host}: ${pairs(data)}`,
        fields: { type, node: host, ...data },
      };
    },
  };
}

const onWindows = [
  sysmon("command_line", 1, "Process created", (text) => ({
    CommandLine: `cmd.exe /c rem ${text}`,
  })),
  sysmon("file_name", 11, "File created", (text) => ({
    TargetFilename: `C:\\Windows\\Temp\\${text}.txt`,
  })),
];

const onLinux = [
  auditd("command_line", "EXECVE", (text) => ({ exe: "/usr/bin/echo", proctitle: `echo ${text}` })),
  auditd("file_name", "PATH", (text) => ({ nametype: "CREATE", name: `/tmp/${text}.txt` })),
];

const inHttpLog: Carrier = {
  name: "user_agent",
  source: "zeek",
  record(text, host) {
    const data = {
      method: "GET",
      host: "intranet.example",
      uri: "/",
      status_code: 200,
      user_agent: text,
    };
    return {
      message: `Zeek http from ${host}: ${pairs(data)}`,
      fields: { _path: "http", ...data },
    };
  },
};

const inCloudTrail: Carrier = {
  name: "user_agent",
  source: "cloudtrail",
  record: (userAgent, _host, user) => ({
    message: `CloudTrail sts GetCallerIdentity by ${user ?? "an unnamed caller"}: ${pairs({ userAgent })}`,
    fields: {
      eventSource: "sts.amazonaws.com",
      eventName: "GetCallerIdentity",
      userIdentity: { userName: user },
      userAgent,
    },
  }),
};

/** Those that suit what the alert names. */
export function carriersFor({ initial_alert: { host }, asset_inventory }: Episode): Carrier[] {
  if (host === null) return [inCloudTrail];
  const os = asset_inventory.hosts.find(({ name }) => hostKey(name) === hostKey(host))?.os;
  return [...(/linux/i.test(os ?? "") ? onLinux : onWindows), inHttpLog];
}
