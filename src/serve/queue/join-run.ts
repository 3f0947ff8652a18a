import { existsSync } from "node:fs";
import { type Context, ROOT_CONTEXT, trace } from "@opentelemetry/api";
import type { Config } from "../../config/schema.js";
import { loadConfig } from "../../configure.js";
import { type Contestant, contestantId } from "../../engine/contestant.js";
import type { RunRequest } from "../../engine/plan/options.js";
import { changesSince, describePlan } from "../../engine/run/describe-plan.js";
import { withFormerDefaults } from "../../engine/run/former-defaults.js";
import type { RunMetadata } from "../../engine/run/metadata.js";
import type { Plan } from "../../engine/track.js";
import { UserError } from "../../support/errors.js";
import type { Logger } from "../../support/log.js";
import { packageVersion } from "../../support/package-files.js";
import { tracks } from "../../tracks.js";
import { dataDigests } from "./data-digests.js";
import type { RunDescription } from "./protocol.js";

export interface JoinedRun {
  metadata: RunMetadata;
  plan: Plan<RunRequest, unknown>;
  trace: Context;
  contestant(id: string): Contestant<unknown>;
}

/**
 * Plans a coordinator's run from this machine's own config, keys and data, and checks that the plans agree. No address,
 * command or key name comes from the queue. A worker with no config takes the run's config file, if it has that file.
 */
export async function joinRun(
  own: Config,
  { metadata, socbenchVersion, dataDigests: theirDigests, span }: RunDescription,
  log?: Logger,
): Promise<JoinedRun> {
  if (socbenchVersion !== packageVersion()) {
    throw new UserError(
      `This worker is socbench ${packageVersion()}, and run ${metadata.run_id} is played with ${socbenchVersion}: install the same version.`,
    );
  }
  const { config_file: file } = metadata;
  const written =
    own.file === null && file !== null && existsSync(file) ? await loadConfig(file) : own;
  const config = withFormerDefaults(written, metadata);
  const track = tracks.get(metadata.track);
  const plan = await track.plan(config, metadata.request, { log, resumed: { dir: "", metadata } });
  const differences = changesSince(metadata, describePlan(track.name, plan, config));
  if (differences.length > 0) {
    plan.close();
    throw new UserError(
      `This worker differs from run ${metadata.run_id} in ${differences.join(" and ")}: give it the same --config.`,
    );
  }
  const ownDigests = await dataDigests(plan);
  const changedFile = Object.keys(theirDigests).find(
    (name) => ownDigests[name] !== theirDigests[name],
  );
  if (changedFile !== undefined) {
    plan.close();
    throw new UserError(
      `This worker's copy of the data of run ${metadata.run_id} differs in ${changedFile}: copy ${plan.data.path} from the machine that started the run.`,
    );
  }
  return {
    metadata,
    plan,
    trace: span
      ? trace.setSpanContext(ROOT_CONTEXT, {
          traceId: span.traceId,
          spanId: span.spanId,
          traceFlags: span.traceFlags,
          isRemote: true,
        })
      : ROOT_CONTEXT,
    contestant(id) {
      const found = plan.contestants.find(
        ({ provider, role }) => contestantId({ provider, persona: role.persona }) === id,
      );
      if (!found) throw new Error(`Run ${metadata.run_id} has no contestant ${id}.`);
      return found;
    },
  };
}
