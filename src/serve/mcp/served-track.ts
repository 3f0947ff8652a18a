import { join } from "node:path";
import type { Config } from "../../config/schema.js";
import { readJournal } from "../../engine/journal/journal-file.js";
import { finalRecords } from "../../engine/journal/records.js";
import { outsideRole } from "../../engine/outside/outside-role.js";
import { withRunProvider } from "../../engine/outside/run-provider.js";
import type { RunRequest } from "../../engine/plan/options.js";
import { createProviderState } from "../../engine/provider-state.js";
import type { ProviderType } from "../../engine/provider-type.js";
import { runFiles, type StoredRun } from "../../engine/run/metadata.js";
import { newSeed, playOrder } from "../../engine/run/play-order.js";
import { configSecretRemover } from "../../providers/config-secrets.js";
import type { Track } from "../../results/track.js";
import { UserError } from "../../support/errors.js";
import type { ClientSession } from "./client-session.js";

interface ServeRequest extends RunRequest {
  /** The client's name in tables. */
  name?: string;
  /** The client gets both cases of each look-alike pair, though it could answer one by remembering the other. */
  bothTwins?: boolean;
  /** Only in a run that socbench 0.1 served, which recorded its cases in the order of play. */
  orderSeed?: string;
}

const defaultName = "client";

/** The track, with the client as a contestant of its runs. `left` aborts when the client goes away. */
export function servedTrack(
  track: Track,
  session: ClientSession,
  left: AbortSignal,
): Track<ServeRequest> {
  return {
    ...track,
    command: "serve",
    async plan(config, request, context) {
      if (context.resumed && request.name === undefined) {
        const id = context.resumed.metadata.run_id;
        throw new UserError(
          `Run ${id} was not served: go on with "socbench ${track.command} --resume ${id}".`,
        );
      }
      const { name = defaultName, bothTwins, orderSeed } = request;
      const twinSeed = context.resumed || bothTwins ? request.twinSeed : newSeed();
      requireFreeName(config, name);
      session.hasReportedCost ||=
        context.resumed !== undefined && (await reportedCostIn(context.resumed, name));
      const providers = [name, ...(request.providers ?? [])];
      const plan = await track.plan(
        withRunProvider(config, clientType(name, session)),
        { ...request, providers, twinSeed },
        context,
      );

      onAbort(context.signal, () =>
        session.stopOffering("The server was stopped before this case was answered.", false),
      );
      onAbort(left, () => {
        const reason = "The client left before it had played every case.";
        for (const { providerState } of plan.contestants) providerState.stoppedBecause ??= reason;
        session.stopOffering(reason, true);
      });
      return {
        ...plan,
        request: { ...plan.request, name },
        caseIds: playOrder(plan.caseIds, orderSeed),
      };
    },
  };
}

function clientType(name: string, session: ClientSession): ProviderType<unknown> {
  return {
    name,
    contestants({ roles, settings, config }) {
      session.expect(roles, configSecretRemover(config));
      const providerState = createProviderState(1);
      return roles.map((role) => ({
        provider: name,
        kind: "external",
        model: null,
        settings: { type: "serve", outside: true },
        role: outsideRole(role),
        caveats: [
          "an MCP client, with no cap on turns. It could remember earlier cases. Its cost is its own report, and unknown if it gave none.",
        ],
        get worstCaseUsd() {
          return session.hasReportedCost ? role.budget.usd : 0;
        },
        // The client chooses when to ask for the case again, so there is no wait on this side.
        outageRetries: { count: settings.max_retries, baseSeconds: 0 },
        providerState,
        play: (attempt, account) => session.play(attempt, account),
      }));
    },
  };
}

/** Else each resume would give the client one more case, whatever is left of the budget. */
async function reportedCostIn({ dir }: StoredRun, name: string): Promise<boolean> {
  for await (const { started, ended } of finalRecords(readJournal(join(dir, runFiles.journal))))
    if (started.contestant.startsWith(`${name}/`) && ended.cost_usd !== null) return true;
  return false;
}

function requireFreeName(config: Config, name: string): void {
  if (!/^[A-Za-z0-9][\w.-]*$/.test(name))
    throw new UserError(
      `--name "${name}" won't do: a name holds only letters, digits, '_', '.' and '-'.`,
    );
  if (name === "all" || Object.hasOwn(config.providers, name))
    throw new UserError(`--name "${name}" is a provider's name already: choose another.`);
}

function onAbort(signal: AbortSignal | undefined, act: () => void): void {
  if (signal?.aborted) act();
  else signal?.addEventListener("abort", act, { once: true });
}
