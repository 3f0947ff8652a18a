import { Fragment, type ReactNode } from "react";
import type { Gist, Player } from "../../src/serve/explorer/api.js";
import { visible } from "../support/format.js";
import { useRuns } from "../support/run-context.js";
import { Link } from "./link.js";

export type Tone = "good" | "bad" | "warn" | "info" | "plain";

type BadgeProps = { tone?: Tone; children: ReactNode };

export function Badge({ tone = "plain", children }: BadgeProps): ReactNode {
  return <span className={`badge ${tone}`}>{children}</span>;
}

type Identity = Pick<Player, "kind" | "model">;

/** What kind of contestant it is, so that a script is never taken for a model. */
function identityText({ kind, model }: Identity): string | null {
  if (kind === "oracle") return "knows the answers";
  return kind === "scripted" ? kind : (model ?? (kind === "model" ? null : kind));
}

/** Leaves out the persona of a detector or a floor, which has only one. */
function shortName(label: string, of: Identity | undefined): string {
  const hasOnePersona = of?.kind === "floor" || of?.kind === "detector";
  return hasOnePersona ? label.replace(/\/\w+(?=$|[ ,])/, "") : label;
}

/** A contestant's name where there is no room for a badge. */
export function inPlainText(label: string, of: Identity): string {
  return of.kind === "scripted" ? `${label} (scripted)` : shortName(label, of);
}

/** A name that wraps, if it must, after a slash, a colon or an underscore. */
export function Breakable({ text }: { text: string }): ReactNode {
  return visible(text)
    .split(/(?<=[/:_])/)
    .map((part, i) => (
      <Fragment key={i}>
        {i > 0 && <wbr />}
        {part}
      </Fragment>
    ));
}

type ContestantProps = { label: string; of: Identity | undefined; to?: string };

export function Contestant({ label, of, to }: ContestantProps): ReactNode {
  const identity = of && identityText(of);
  const name = <Breakable text={shortName(label, of)} />;
  return (
    <span className="contestant">
      {to ? (
        <Link to={to} data-row>
          {name}
        </Link>
      ) : (
        <span>{name}</span>
      )}
      {identity && (
        <Badge tone={of.kind === "scripted" ? "warn" : "plain"}>{visible(identity)}</Badge>
      )}
    </span>
  );
}

export function Judged({ gist }: { gist: Gist }): ReactNode {
  const { words } = useRuns();
  const result = gist.succeeded ? words.success : words.failure;
  return (
    <span className="badges">
      <Badge tone={gist.succeeded ? "good" : "bad"}>{result}</Badge>
      {gist.flags.map((flag) => (
        <Badge key={flag}>{flag}</Badge>
      ))}
    </span>
  );
}
