// The names of event data behind the labels in Windows' English messages.

type Names = Record<string, string>;

const accountLabels: Names = {
  "Security ID": "UserSid",
  "Account Name": "UserName",
  "Account Domain": "DomainName",
  "Domain Name": "DomainName",
  "Logon ID": "LogonId",
};
const subjectSections = new Set(["Subject", "Creator Subject"]);
const logonEvents = new Set([4624, 4625]);
/** These call the account that logs off the subject, though its fields are the target's. */
const logoffEvents = new Set([4634, 4647, 4800, 4801]);
const targetSections = new Set([
  "New Logon",
  "Account For Which Logon Failed",
  "Account Whose Credentials Were Used",
  "Account That Was Locked Out",
  "Account Information",
  "Target Subject",
  "Target Account",
  "New Account",
]);

const commonLabels: Names = {
  "Logon Type": "LogonType",
  "Logon Process": "LogonProcessName",
  "Authentication Package": "AuthenticationPackageName",
  "Package Name (NTLM only)": "LmPackageName",
  "Key Length": "KeyLength",
  "Workstation Name": "WorkstationName",
  "Source Network Address": "IpAddress",
  "Network Address": "IpAddress",
  "Client Address": "IpAddress",
  "Source Address": "IpAddress",
  "Source Port": "IpPort",
  "Client Port": "IpPort",
  Status: "Status",
  "Sub Status": "SubStatus",
  "Result Code": "Status",
  "Failure Code": "Status",
  "Error Code": "Status",
  "Process ID": "ProcessId",
  "Process Name": "ProcessName",
  "Caller Process ID": "ProcessId",
  "Caller Process Name": "ProcessName",
  "New Process ID": "NewProcessId",
  "New Process Name": "NewProcessName",
  "Creator Process ID": "ProcessId",
  "Creator Process Name": "ParentProcessName",
  "Process Command Line": "CommandLine",
  "Target Server Name": "TargetServerName",
  "Service Name": "ServiceName",
  "Service File Name": "ServiceFileName",
  "Ticket Options": "TicketOptions",
  "Ticket Encryption Type": "TicketEncryptionType",
  "Pre-Authentication Type": "PreAuthType",
  "Logon Account": "TargetUserName",
  "Source Workstation": "Workstation",
  "Group Name": "TargetUserName",
  "Group Domain": "TargetDomainName",
  "Task Name": "TaskName",
  "Share Name": "ShareName",
  "Share Path": "ShareLocalPath",
  "Relative Target Name": "RelativeTargetName",
  "Object Server": "ObjectServer",
  "Object Type": "ObjectType",
  "Object Name": "ObjectName",
  "Object Value Name": "ObjectValueName",
  "New Value": "NewValue",
  "Access Mask": "AccessMask",
};

const connectionLabels: Names = {
  "Application Name": "Application",
  "Source Address": "SourceAddress",
  "Source Port": "SourcePort",
  "Destination Address": "DestAddress",
  "Destination Port": "DestPort",
  Protocol: "Protocol",
};
const serviceLabels: Names = { "Service File Name": "ImagePath", "Service Account": "AccountName" };

export function fieldOfLabel(id: number, section: string, label: string): string | undefined {
  const accountField = lookUp(accountLabels, label);
  if (accountField !== undefined) return accountFieldIn(id, section, accountField);
  const isConnection = id >= 5150 && id <= 5159;
  const own = isConnection ? connectionLabels : id === 7045 ? serviceLabels : {};
  return lookUp(own, label) ?? lookUp(commonLabels, label);
}

function accountFieldIn(id: number, section: string, field: string): string | undefined {
  if (section === "Member") return `Member${field.replace("User", "")}`;
  if (subjectSections.has(section))
    return logoffEvents.has(id) ? `Target${field}` : `Subject${field}`;
  return targetSections.has(section) || logonEvents.has(id) ? `Target${field}` : undefined;
}

function lookUp(names: Names, label: string): string | undefined {
  return Object.hasOwn(names, label) ? names[label] : undefined;
}
