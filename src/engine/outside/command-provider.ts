import { readFileSync } from "node:fs";
import { configSecretRemover } from "../../providers/config-secrets.js";
import { UserError } from "../../support/errors.js";
import { hashOf, sha256 } from "../../support/hash.js";
import type { Contestant } from "../contestant.js";
import { createProviderState } from "../provider-state.js";
import type { ProviderEntry } from "../provider-type.js";
import { outsideRole } from "./outside-role.js";

const scriptName = /\.([cm]?[jt]s|py|sh|rb|pl|php|jar)$/;

/** Someone else's program under each role. It is started once for each attempt, and plays over MCP. */
export async function commandContestants<View>(
  entry: ProviderEntry<View>,
): Promise<Contestant<View>[]> {
  const { name, settings, config, log } = entry;
  const { command } = settings;
  if (!command?.[0])
    throw new UserError(
      `Provider "${name}" has no program: set providers.${name}.command, such as [python, agent.py].`,
    );
  if (entry.dryRun)
    log.warn(
      `${name} is an outside program: its worst case holds only if it keeps to its cap itself.`,
    );
  // Loaded here, so that the SDK slows no other run, and is on no attempt's clock.
  const { playCommand } = await import("./play-command.js");
  const providerState = createProviderState(settings.max_concurrency);
  const agent = {
    name,
    command,
    providerState,
    log,
    hasWarned: false,
    isKnownToSpend: false,
    outages: { inARow: 0, most: settings.circuit_breaker_threshold },
    removeSecrets: configSecretRemover(config),
  };
  const command_sha = commandSha(command);
  return entry.roles.map((role) => ({
    provider: name,
    kind: "external",
    model: settings.model ?? null,
    settings: { type: "command", outside: true, command_sha },
    role: outsideRole(role),
    budgetMultiplier: settings.budget_multiplier,
    caveats: [
      "an outside program, with no cap on turns. Its cost is its own report, and unknown if it gave none.",
    ],
    worstCaseUsd: role.budget.usd,
    providerState,
    outageRetries: { count: settings.max_retries, baseSeconds: settings.retry_base_seconds },
    play: (attempt, account) => playCommand(agent, attempt, account),
  }));
}

/** A hash, since arguments can be private. It covers the scripts that they name, so an edited agent isn't reused. */
function commandSha(command: readonly string[]): string {
  return hashOf(command.map((word) => [word, scriptName.test(word) ? fileSha(word) : null]));
}

function fileSha(path: string): string | null {
  try {
    return sha256(readFileSync(path));
  } catch {
    return null;
  }
}
