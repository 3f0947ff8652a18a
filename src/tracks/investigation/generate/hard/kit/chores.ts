import type { Random } from "../../../../../support/random.js";
import * as act from "../../../world/activities/index.js";
import type { Process } from "../../../world/model.js";
import type { StoryScene } from "./story.js";

// What anyone types on a server. Intruders and operators draw from the same lists.

const BLANKS: Record<string, string[]> = {
  service: "Spooler W3SVC MSSQLSERVER WinRM BITS wuauserv Dnscache W32Time EventLog VSS".split(" "),
  group: ['"Domain Admins"', '"Server Operators"', '"Backup Operators"', "Developers", "Finance"],
  folder: [
    "D:\\Data",
    "D:\\Logs",
    "C:\\inetpub",
    "C:\\ProgramData",
    "D:\\Exports",
    "C:\\Users",
    "C:\\Tools",
  ],
  log: ["System", "Application", "Setup"],
  unit: "nginx cron docker postgresql sshd rsyslog chrony".split(" "),
  path: ["/var/log", "/opt", "/srv", "/etc", "/home", "/tmp"],
  number: ["5", "10", "20", "50", "100", "200"],
  pattern: ["*.log", "*.config", "*.bak", "*.xml", "*.csv"],
};

const COMMANDS = {
  windows: [
    "sc.exe query {service}",
    "sc.exe qc {service}",
    "net.exe group {group} /domain",
    "net.exe localgroup Administrators",
    "net.exe share",
    "net.exe session",
    "whoami.exe /all",
    "quser.exe",
    "systeminfo.exe",
    "ipconfig.exe /all",
    "netstat.exe -ano",
    "tasklist.exe /svc",
    "nltest.exe /dclist:",
    "klist.exe",
    "schtasks.exe /query /fo list",
    "vssadmin.exe list shadows",
    "icacls.exe {folder}",
    "where.exe /r {folder} {pattern}",
    "findstr.exe /s /i timeout {folder}\\{pattern}",
    "wevtutil.exe qe {log} /c:{number} /rd:true",
    "reg.exe query HKLM\\SYSTEM\\CurrentControlSet\\Services\\{service}",
    "certutil.exe -store My",
    "fsutil.exe volume diskfree D:",
    "ping.exe -n 2 {server}",
    "nslookup.exe {server}",
  ],
  linux: [
    "systemctl status {unit}",
    "journalctl -u {unit} -n {number}",
    "du -sh {path}",
    "ls -la {path}",
    "find {path} -name {pattern}",
    "grep -ri timeout {path}",
    "last -n {number}",
    "ss -tlnp",
    "id",
    "ps aux",
    "crontab -l",
    "getent hosts {server}",
  ],
};

/** Runs a few everyday commands, each within a minute of the last. */
export function doChores(scene: StoryScene, shell: Process, most = 3): void {
  const { random } = scene;
  const servers = scene.company.windowsServers.map((server) => server.name);
  for (let left = random.int(1, most); left > 0; left--) {
    scene.wait(random.int(5, 60));
    const template = random.pick(COMMANDS[shell.host.os]);
    act.run(
      scene,
      shell,
      template.replace(/\{(\w+)\}/g, (_, blank: string) => random.pick(BLANKS[blank] ?? servers)),
    );
  }
}

const FIRST_SYLLABLES = "Ar Bel Cor Dov El Fen Gal Hex Iv Jor Kes Lum Mer Nov Or Pel".split(" ");
const LAST_SYLLABLES = "vena mora lix etra varo wyx dren ley tica sona".split(" ");

/** A made-up name for software, whether a supplier's or an intruder's. */
export function productName(random: Random): string {
  return random.pick(FIRST_SYLLABLES) + random.pick(LAST_SYLLABLES);
}
