import type { LogEvent } from "../../../logs/event.js";

/** Programs that act for everyone on a host, so that one of their events says nothing of the rest. */
const sharedProgram =
  /(?:^|\\)(?:system|svchost|services|lsass|explorer|wmiprvse|winlogon|csrss)(?:\.exe)?$/i;

/** What any process logs in passing: libraries loaded, keys opened, handles, rights and its exit. */
const routineEvents: Record<string, readonly number[]> = {
  sysmon: [5, 7, 12],
  windows: [4658, 4673, 4689, 4690, 4703],
};

interface ProcessEvent {
  /** The ids of the process that acted or was started. */
  own: string[];
  /** Those of its parent, if the event is of a start. */
  parent: string[] | null;
  program: string;
}

function processOf({ source, host, fields }: LogEvent): ProcessEvent {
  function ids(pid: unknown, guid?: unknown): string[] {
    // Windows writes a process id in hexadecimal in some events, and in decimal in others.
    const known = [
      Number(pid) > 0 && Number(pid),
      typeof guid === "string" && guid.replace(/[{}]/g, ""),
    ];
    return known.flatMap((id) => (id ? `${host} ${id}`.toLowerCase() : []));
  }
  const eventId = Number(fields.EventID);
  const program = String(
    fields.Image ?? fields.SourceImage ?? fields.ProcessName ?? fields.Application ?? "",
  );
  if (eventId === 4688)
    return { own: ids(fields.NewProcessId), parent: ids(fields.ProcessId), program };
  if (fields.ppid !== undefined) return { own: ids(fields.pid), parent: ids(fields.ppid), program };
  const isStart = source === "sysmon" && eventId === 1;
  return {
    own: ids(
      fields.ProcessId ?? fields.SourceProcessId,
      fields.ProcessGuid ?? fields.SourceProcessGUID,
    ),
    parent: isStart ? ids(fields.ParentProcessId, fields.ParentProcessGuid) : null,
    program,
  };
}

/**
 * What else the processes of the `known` events, and their descendants, did.
 * It gives the name of a step for each event's id. One kind of event by one process is one step.
 */
export function stepsOfProcessTree(
  log: readonly LogEvent[],
  known: ReadonlySet<string>,
): Map<string, string> {
  const isOwnProcess = ({ parent, program }: ProcessEvent): boolean =>
    parent !== null || !sharedProgram.test(program);
  const seeds = log.filter(({ log_id }) => known.has(log_id)).map(processOf);
  const running = seeds.filter((seed) => seed.parent === null && isOwnProcess(seed));
  const tree = new Set(running.flatMap(({ own }) => own));
  const steps = new Map<string, string>();

  for (const event of log) {
    const process = processOf(event);
    const { own, parent } = process;
    const isKnown = known.has(event.log_id);
    const isInTree = isKnown ? isOwnProcess(process) : (parent ?? own).some((id) => tree.has(id));
    for (const id of own) {
      if (isInTree) tree.add(id);
      // Another process has been given the same id.
      else if (parent !== null) tree.delete(id);
    }
    const eventId = Number(event.fields.EventID);
    const isRoutine = routineEvents[event.source]?.includes(eventId) || isConsoleHost(event);
    if (isInTree && !isKnown && !isRoutine)
      steps.set(event.log_id, `${own[0]} ${parent ? "start" : eventId}`);
  }
  return steps;
}

/** Windows starts one for every console program. */
function isConsoleHost({ fields }: LogEvent): boolean {
  return /\\conhost\.exe$/i.test(
    String(fields.NewProcessName ?? fields.Image ?? fields.SourceImage),
  );
}
