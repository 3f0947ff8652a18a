import { unique } from "../../../support/collections.js";

/**
 * Signatures of the kind that a SIEM ships: a pattern in one event's text, and the technique that
 * it suggests.
 */
const rules: readonly [technique: string, pattern: RegExp][] = [
  ["T1190", /Web Application Attack|parent=\S*(php-fpm|nginx|httpd|java)|ParentImage=\S*w3wp/i],
  ["T1566.001", /attachment=\S+\.(docm|xlsm|iso|lnk|js|hta)\b|Content\.Outlook\\\S+\.(docm|xlsm)/i],
  ["T1091", /external device|USBSTOR/i],
  ["T1195.001", /postinstall/i],
  ["T1133", /openvpn.*authenticated/i],
  ["T1110.001", /AUTH_FAILED|Failed password|\b4625\b/],
  ["T1110.003", /errorCode=50126/],
  ["T1204.002", /(powershell|cmd|wscript|mshta)\.exe.*Parent\w+=.*(WINWORD|EXCEL|\\Downloads\\)/i],
  ["T1059.001", /CommandLine="?(\S*\\)?powershell.*(-enc|hidden|-nop\b|iex)|script block/i],
  ["T1059.004", /exe=\S*\/(ba|da)?sh\b.*parent=\S*(php-fpm|nginx|httpd|java)/],
  [
    "T1071.001",
    /Network connection.*(powershell|rundll32|wscript|ProgramData).*DestinationPort=(80|443)\b/i,
  ],
  ["T1071.004", /qtype_name=(TXT|NULL)/],
  ["T1021.001", /LogonType=10\b|service=rdp/],
  ["T1021.002", /ADMIN\$/i],
  ["T1021.006", /:598[56]\b|Port=598[56]\b|wsmprovhost/i],
  ["T1047", /wmic(\.exe)? .*create|Parent\w+=\S*wmiprvse/i],
  ["T1569.002", /Service installed|psexesvc/i],
  ["T1053.005", /schtasks.*\/create|Scheduled task created/i],
  ["T1053.003", /crontab|\/etc\/cron/],
  ["T1547.001", /CurrentVersion\\Run/i],
  ["T1505.003", /name=\/var\/www\/\S+\.(php|jsp|aspx).*CREATE/],
  ["T1136.001", /net1?(\.exe)?"? user .*\/add|useradd/i],
  ["T1098.001", /CreateAccessKey/],
  ["T1098.005", /registered security info/i],
  ["T1528", /Consent to application/i],
  ["T1078.004", /GetCallerIdentity/],
  ["T1003.001", /procdump.*lsass|comsvcs.*minidump|lsass.*GrantedAccess=0x1(fffff|010|410)\b/i],
  ["T1003.002", /reg(\.exe)?"? save.*\\(sam|security)/i],
  ["T1003.003", /ntdsutil|ntds\.dit/i],
  ["T1558.003", /TicketEncryptionType=0x17/],
  ["T1552.001", /credentials\.\w+|\.env\b|kubeconfig/i],
  ["T1555.003", /Login Data/],
  ["T1555.006", /GetSecretValue/],
  ["T1087.002", /net1?(\.exe)?"? (group|user).*\/domain/i],
  ["T1105", /certutil.*urlcache|bitsadmin.*transfer|DownloadFile|\b(wget|curl) .*http/i],
  ["T1560.001", /\b(7z|rar)(\.exe)? a |\btar c/i],
  ["T1530", /s3 (ListObjects|sync)/],
  ["T1041", /orig_bytes=\d{8,}/],
  ["T1610", /create pods .*privileged/i],
  ["T1609", /pods\/exec/],
  ["T1611", /chroot \/host|nsenter/],
  ["T1489", /net1?(\.exe)?"? stop /i],
  ["T1490", /vssadmin.*delete|wbadmin.*delete|bcdedit.*recoveryenabled/i],
  ["T1070.004", /File deleted|\bshred /i],
];

export function techniquesIn(events: readonly { message: string }[]): string[] {
  const fired = rules.filter(([, pattern]) => events.some(({ message }) => pattern.test(message)));
  return unique(fired.map(([technique]) => technique));
}

export function isSuspicious({ message }: { message: string }): boolean {
  return rules.some(([, pattern]) => pattern.test(message));
}
