import type { FlowFields } from "../../flow.js";

/**
 * Ports by what they are for.
 * No model sees a port's number, so none can memorise one implant's port.
 */
const portsByUse = {
  web: [80, 443],
  names: [53, 853],
  time: [123],
  mail_out: [25, 465, 587],
  login: [21, 22, 23, 3389, 5900, 5985, 5986],
  store: [
    88, 110, 135, 139, 143, 389, 445, 636, 873, 993, 995, 1433, 1521, 2049, 3306, 5432, 6379, 27017,
  ],
  discovery: [67, 68, 137, 138, 546, 547, 1900, 3702, 5353, 5355],
  application: [
    161, 162, 500, 514, 631, 1194, 1883, 3478, 4500, 5060, 5222, 5223, 5228, 8080, 8443, 8883, 9100,
    10050, 10051, 51820,
  ],
};

export const portClasses = [...Object.keys(portsByUse), "unlisted"];

const classByPort = new Map<number, number>();
for (const [portClass, ports] of Object.values(portsByUse).entries()) {
  for (const port of ports) classByPort.set(port, portClass);
}

/** Formats disagree on what stands in the port fields of other protocols. */
export function hasPorts({ protocol }: FlowFields): boolean {
  return protocol === "TCP" || protocol === "UDP";
}

/** An index into `portClasses`, or -1 for a flow with no port. */
export function portClassOf(flow: FlowFields): number {
  if (!hasPorts(flow) || flow.dst_port === null) return -1;
  return classByPort.get(flow.dst_port) ?? portClasses.length - 1;
}

/** One number for each protocol and port. */
export function serviceKey(flow: FlowFields): number {
  if (!hasPorts(flow)) return isIcmp(flow) ? -1 : -2;
  return (flow.dst_port ?? 0) * 2 + Number(flow.protocol === "TCP");
}

export function isIcmp({ protocol }: FlowFields): boolean {
  return protocol?.includes("ICMP") ?? false;
}
