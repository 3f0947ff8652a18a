import type { Host } from "../model.js";

const SYSTEM32 = "C:\\Windows\\System32";
const OFFICE = "C:\\Program Files\\Microsoft Office\\root\\Office16";

const FOLDERS: Record<string, string> = {
  "explorer.exe": "C:\\Windows",
  "powershell.exe": `${SYSTEM32}\\WindowsPowerShell\\v1.0`,
  "wmiprvse.exe": `${SYSTEM32}\\wbem`,
  "wmic.exe": `${SYSTEM32}\\wbem`,
  "ssh.exe": `${SYSTEM32}\\OpenSSH`,
  "outlook.exe": OFFICE,
  "excel.exe": OFFICE,
  "winword.exe": OFFICE,
  "msedge.exe": "C:\\Program Files (x86)\\Microsoft\\Edge\\Application",
  "msmpeng.exe": "C:\\Program Files\\Windows Defender",
  "git.exe": "C:\\Program Files\\Git\\cmd",
  "node.exe": "C:\\Program Files\\nodejs",
  "aws.exe": "C:\\Program Files\\Amazon\\AWSCLIV2",
  "7z.exe": "C:\\Program Files\\7-Zip",
  "kubectl.exe": "C:\\Tools",
  "procdump64.exe": "C:\\Tools",
  "psexec.exe": "C:\\Tools",
  sshd: "/usr/sbin",
  cron: "/usr/sbin",
  "php-fpm": "/usr/sbin",
};

/** The file that a command line runs: its first word, or its first quoted words. */
export function imageOf(host: Host, commandLine: string): string {
  const program = commandLine.startsWith('"')
    ? commandLine.split('"')[1]
    : commandLine.split(" ", 1)[0];
  if (!program) throw new Error(`The command line "${commandLine}" names no program.`);
  if (/[\\/]/.test(program)) return program;
  const folder = FOLDERS[program.toLowerCase()];
  return host.os === "windows"
    ? `${folder ?? SYSTEM32}\\${program}`
    : `${folder ?? "/usr/bin"}/${program}`;
}
