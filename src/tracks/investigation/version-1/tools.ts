// Version 1 of the track, kept to check the runs and bundles made with it. Never change what it does.
import { z } from "zod";
import type { Tool } from "../../../engine/tool.js";
import { nameArgument } from "../tools/event-filter.js";
import { getHostContext } from "../tools/get-host-context.js";
import { getUserContext } from "../tools/get-user-context.js";
import type { InvestigationView } from "../tools/view.js";
import { searchLogsVersion1 } from "./search-logs.js";

const name = nameArgument.trim().min(1);

/** The tools that have changed since. */
export const toolsVersion1: Tool<InvestigationView>[] = [
  searchLogsVersion1,
  { ...getHostContext, input: z.strictObject({ host: name.describe("name or address") }) },
  { ...getUserContext, input: z.strictObject({ user: name }) },
];
