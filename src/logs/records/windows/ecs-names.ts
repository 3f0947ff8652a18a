import type { JsonObject } from "../../../support/json.js";
import { textAt, valueAt } from "../values.js";
import type { SystemValues } from "./windows-fields.js";

/** Event data's own names, each with the ECS path that Elastic's pipelines move it to. */
type Paths = Record<string, string>;

const sysmonProcess: Paths = {
  ProcessGuid: "process.entity_id",
  ProcessId: "process.pid",
  Image: "process.executable",
};
const sysmonSource: Paths = {
  SourceProcessId: "process.pid",
  SourceThreadId: "process.thread.id",
  SourceImage: "process.executable",
};
const sysmonFile: Paths = { ...sysmonProcess, TargetFilename: "file.path" };
const sysmonPipe: Paths = { ...sysmonProcess, PipeName: "file.name" };
const sysmonRegistry: Paths = { ...sysmonProcess, TargetObject: "registry.path" };

const sysmonEvents: Record<string, Paths> = {
  1: {
    ...sysmonProcess,
    ...versionInfo("process"),
    CommandLine: "process.command_line",
    CurrentDirectory: "process.working_directory",
    ParentProcessGuid: "process.parent.entity_id",
    ParentProcessId: "process.parent.pid",
    ParentImage: "process.parent.executable",
    ParentCommandLine: "process.parent.command_line",
  },
  3: {
    ...sysmonProcess,
    Protocol: "network.transport",
    SourceIp: "source.ip",
    SourceHostname: "source.domain",
    SourcePort: "source.port",
    DestinationIp: "destination.ip",
    DestinationHostname: "destination.domain",
    DestinationPort: "destination.port",
  },
  6: { ImageLoaded: "file.path" },
  7: { ...sysmonProcess, ...versionInfo("file"), ImageLoaded: "file.path" },
  8: { ...sysmonSource, SourceProcessGuid: "process.entity_id" },
  9: { ...sysmonProcess, Device: "file.path" },
  10: { ...sysmonSource, SourceProcessGUID: "process.entity_id" },
  12: sysmonRegistry,
  13: sysmonRegistry,
  14: sysmonRegistry,
  17: sysmonPipe,
  18: sysmonPipe,
  20: { Destination: "process.executable" },
  22: { ...sysmonProcess, QueryName: "dns.question.name" },
};

const securityEvent: Paths = {
  ProcessId: "process.pid",
  ProcessName: "process.executable",
  IpAddress: "source.ip",
  IpPort: "source.port",
  WorkstationName: "source.domain",
};
const securityLogon: Paths = {
  ...securityEvent,
  TargetUserName: "user.name",
  TargetDomainName: "user.domain",
};
const securityConnection: Paths = {
  SourceAddress: "source.ip",
  SourcePort: "source.port",
  DestAddress: "destination.ip",
  DestPort: "destination.port",
};
const securityEvents: Record<string, Paths> = {
  4624: securityLogon,
  4625: securityLogon,
  4688: {
    NewProcessId: "process.pid",
    NewProcessName: "process.executable",
    CommandLine: "process.command_line",
    ProcessId: "process.parent.pid",
    ParentProcessName: "process.parent.executable",
  },
  5152: securityConnection,
  5156: securityConnection,
  5157: securityConnection,
  5158: securityConnection,
};

const powerShellEvent: Paths = {
  ScriptBlockText: "powershell.file.script_block_text",
  ScriptBlockId: "powershell.file.script_block_id",
  Path: "file.path",
  HostApplication: "process.command_line",
};

function versionInfo(holder: string): Paths {
  return {
    OriginalFileName: `${holder}.pe.original_file_name`,
    FileVersion: `${holder}.pe.file_version`,
    Description: `${holder}.pe.description`,
    Product: `${holder}.pe.product`,
    Company: `${holder}.pe.company`,
  };
}

/** The event data that a document holds under ECS names. */
export function dataInEcs({ id, channel }: SystemValues, record: JsonObject): JsonObject {
  const code = Number(id);
  if (/sysmon/i.test(channel ?? "")) {
    const paths = { RuleName: "rule.name", ...(sysmonEvents[code] ?? sysmonFile) };
    return { ...valuesAt(record, paths), ...sysmonValuesInParts(record) };
  }
  if (/^security$/i.test(channel ?? ""))
    return valuesAt(record, securityEvents[code] ?? securityEvent);
  return /powershell/i.test(channel ?? "") ? valuesAt(record, powerShellEvent) : {};
}

function valuesAt(record: JsonObject, paths: Paths): JsonObject {
  const data: JsonObject = {};
  for (const [name, path] of Object.entries(paths)) {
    const value = textAt(record, path);
    // Kibana's CSV groups the digits of numbers.
    if (value !== null)
      data[name] = /\.(pid|port|id)$/.test(path) ? value.replaceAll(",", "") : value;
  }
  return data;
}

/** Values that the pipeline takes apart. */
function sysmonValuesInParts(record: JsonObject): JsonObject {
  const user = textAt(record, "user.name");
  const direction = textAt(record, "network.direction");
  const hashes = ["hash.sha1", "hash.md5", "hash.sha256", "pe.imphash"].flatMap((path) => {
    const hash = textAt(record, `process.${path}`, `file.${path}`);
    return hash === null ? [] : `${path.replace(/.*\./, "")}=${hash}`.toUpperCase();
  });
  const answers = valueAt(record, "dns.resolved_ip");
  const values = {
    User: user && [textAt(record, "user.domain"), user].filter(Boolean).join("\\"),
    Initiated: direction && String(direction === "egress" || direction === "outbound"),
    Hashes: hashes.join(","),
    Details: registryDetails(record),
    QueryResults: Array.isArray(answers) ? answers.map((address) => `${address};`).join("") : null,
  };
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value));
}

function registryDetails(record: JsonObject): string | null {
  const value = textAt(record, "registry.data.strings.0", "registry.data.strings");
  const isNumber =
    textAt(record, "registry.data.type")?.endsWith("DWORD") && /^\d+$/.test(value ?? "");
  return isNumber ? `DWORD (0x${Number(value).toString(16).padStart(8, "0")})` : value;
}
