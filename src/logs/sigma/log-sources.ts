import { channelsByService } from "./channels.js";
import { invalid, quoted, unsupported } from "./faults.js";
import { type Mapping, textAt } from "./yaml-tree.js";

/** A set of Windows events that rules are run on. What is left out doesn't narrow it. */
export interface EventSource {
  service?: string;
  provider?: string;
  codes?: number[];
  /** Its fields go by Sysmon's names in rules. */
  isProcessAudit?: boolean;
  /**
   * It lacks fields that its category's rules use. There a missing field is unknown, and a rule matches only if it
   * would whatever the field held. Otherwise a filter on such a field would let every event through.
   */
  isPartial?: boolean;
}

const sysmon = (...codes: number[]): EventSource[] => [{ service: "sysmon", codes }];
const kernelFile: EventSource[] = [{ provider: "Microsoft-Windows-Kernel-File", isPartial: true }];
const processAudit: EventSource = {
  service: "security",
  codes: [4688],
  isProcessAudit: true,
  isPartial: true,
};

/** After the Sigma specification's taxonomy. */
const sourcesByCategory = new Map<string, EventSource[]>(
  Object.entries({
    process_creation: [...sysmon(1), processAudit],
    file_change: sysmon(2),
    network_connection: sysmon(3),
    sysmon_status: sysmon(4, 16),
    process_termination: sysmon(5),
    driver_load: sysmon(6),
    image_load: sysmon(7),
    create_remote_thread: sysmon(8),
    raw_access_thread: sysmon(9),
    process_access: sysmon(10),
    file_event: sysmon(11),
    registry_add: sysmon(12),
    registry_delete: sysmon(12),
    registry_set: sysmon(13),
    registry_rename: sysmon(14),
    registry_event: sysmon(12, 13, 14),
    create_stream_hash: sysmon(15),
    pipe_created: sysmon(17, 18),
    wmi_event: sysmon(19, 20, 21),
    dns_query: sysmon(22),
    file_delete: sysmon(23),
    clipboard_capture: sysmon(24),
    process_tampering: sysmon(25),
    file_delete_detected: sysmon(26),
    file_block_executable: sysmon(27),
    file_block_shredding: sysmon(28),
    file_executable_detected: sysmon(29),
    sysmon_error: sysmon(255),
    file_access: kernelFile,
    file_rename: kernelFile,
    ps_module: [{ service: "powershell", codes: [4103] }],
    ps_script: [{ service: "powershell", codes: [4104] }],
    ps_classic_start: [{ service: "powershell-classic", codes: [400] }],
    ps_classic_provider_start: [{ service: "powershell-classic", codes: [600] }],
    ps_classic_script: [{ service: "powershell-classic", codes: [800] }],
  }),
);

/** The events that a rule's `logsource` stands for. No event is in two of them. */
export function sourcesOf(logsource: Mapping, line: number): EventSource[] {
  const nameAt = (key: string): string | undefined => textAt(logsource, key)?.toLowerCase();
  const [product, category, service] = ["product", "category", "service"].map(nameAt);
  const name = [product, category, service].filter(Boolean).join("/");
  if (name === "") throw invalid(line, '"logsource" needs a product, a category or a service.');

  const sources = windowsSources(category, service);
  // A category with no product holds for every product. A service means nothing without one.
  const isWindows = product === "windows" || (product === undefined && category !== undefined);
  if (isWindows && sources.length > 0) return sources;
  const cause =
    product === "windows"
      ? "no Windows channel is known for it"
      : "rules run on Windows events only";
  throw unsupported(line, `The log source ${quoted(name)} isn't supported: ${cause}.`);
}

function windowsSources(category: string | undefined, service: string | undefined): EventSource[] {
  if (category !== undefined) {
    const sources = sourcesByCategory.get(category) ?? [];
    return sources.filter((source) => service === undefined || source.service === service);
  }
  if (service === undefined) return [{}];
  return channelsByService.has(service) ? [{ service }] : [];
}
