import { randomBytes } from "node:crypto";
import type { Config } from "../../config/schema.js";
import { outsideRole } from "../../engine/outside/outside-role.js";
import { withRunProvider } from "../../engine/outside/run-provider.js";
import { createProviderState } from "../../engine/provider-state.js";
import type { ProviderType } from "../../engine/provider-type.js";
import type { RunRequest, Track } from "../../engine/track.js";
import { UserError } from "../../support/errors.js";
import { Random } from "../../support/random.js";
import type { ClientSession } from "./client-session.js";

interface ServeRequest extends RunRequest {
  /** The client's name in tables. */
  name?: string;
  orderSeed?: string;
}

const defaultName = "client";

/** The track, with the client in `session` as a contestant of its runs. `left` aborts when the client goes away. */
export function servedTrack(track: Track, session: ClientSession, left: AbortSignal): Track<ServeRequest> {
  return {
    ...track,
    command: "serve",
    async plan(config, request, context) {
      if (context.resumed && request.orderSeed === undefined) {
        const id = context.resumed.metadata.run_id;
        throw new UserError(`Run ${id} was not served: go on with "socbench ${track.command} --resume ${id}".`);
      }
      const { name = defaultName, orderSeed = randomBytes(8).toString("hex") } = request;
      requireFreeName(config, name);
      const providers = [name, ...(request.providers ?? [])];
      const plan = await track.plan(
        withRunProvider(config, clientType(name, session)),
        { ...request, providers },
        context,
      );

      onAbort(context.signal, () => session.vacate("The server was stopped before this case was answered.", false));
      onAbort(left, () => {
        const reason = "The client left before it had sat every case.";
        for (const { providerState } of plan.contestants) providerState.stoppedBecause ??= reason;
        session.vacate(reason, true);
      });
      return {
        ...plan,
        request: { ...plan.request, name, orderSeed },
        // In a sample the labels take turns, and twins lie side by side. A client that sees all cases could count.
        caseIds: new Random(orderSeed).shuffled(plan.caseIds),
      };
    },
  };
}

function clientType(name: string, session: ClientSession): ProviderType<unknown> {
  return {
    name,
    contestants({ roles }) {
      session.expect(roles);
      const providerState = createProviderState(1);
      return roles.map((role) => ({
        provider: name,
        kind: "external",
        model: null,
        settings: { type: "serve", outside: true },
        role: outsideRole(role),
        caveats: ["an MCP client, with no cap on turns and an unknown cost. It could remember earlier cases."],
        worstCaseUsd: 0,
        providerState,
        play: (attempt) => session.play(attempt),
      }));
    },
  };
}

function requireFreeName(config: Config, name: string): void {
  if (!/^[A-Za-z0-9][\w.-]*$/.test(name))
    throw new UserError(`--name "${name}" won't do: a name holds only letters, digits, '_', '.' and '-'.`);
  if (name === "all" || Object.hasOwn(config.providers, name))
    throw new UserError(`--name "${name}" is a provider's name already: choose another.`);
}

function onAbort(signal: AbortSignal | undefined, act: () => void): void {
  if (signal?.aborted) act();
  else signal?.addEventListener("abort", act, { once: true });
}
