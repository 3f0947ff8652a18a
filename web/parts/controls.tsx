import { type ComponentProps, type ReactNode, useEffect, useState } from "react";
import type { Named, Paged } from "../../src/serve/explorer/api.js";
import { change, changed } from "../support/address.js";
import { whole } from "../support/format.js";
import { Link } from "./link.js";

interface ChoiceProps {
  label: string;
  value: string | undefined;
  options: readonly (Named | string)[];
  /** The setting of the address that it changes. */
  setting: string;
}

export function Choice({ label, value = "", options, setting }: ChoiceProps): ReactNode {
  return (
    <label className="field">
      <span>{label}</span>
      <select value={value} onChange={(event) => change({ [setting]: event.target.value })}>
        {options
          .map((option) => (typeof option === "string" ? { name: option, label: option } : option))
          .map((option) => (
            <option key={option.name} value={option.name}>
              {option.label}
            </option>
          ))}
      </select>
    </label>
  );
}

interface EntryProps extends ComponentProps<"input"> {
  label: string;
  value: string | undefined;
  setting: string;
}

/**
 * What is typed reaches the address after a pause, so that a request isn't made for each letter.
 */
export function Entry({ label, value = "", setting, ...rest }: EntryProps): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  useEffect(() => {
    if (typed === null) return;
    const timer = setTimeout(() => {
      change({ [setting]: typed });
      setTyped(null);
    }, 250);
    return () => clearTimeout(timer);
  }, [typed, setting]);
  function commit(): void {
    if (typed !== null) change({ [setting]: typed });
    setTyped(null);
  }
  const onChange: EntryProps["onChange"] = (event) => setTyped(event.target.value);
  return (
    <label className="field">
      <span>{label}</span>
      <input value={typed ?? value} onChange={onChange} onBlur={commit} {...rest} />
    </label>
  );
}

type StepProps = { to: string | null; shortcut: string; children: string };

/** A link, or its faded text where there is nowhere to go. */
export function Step({ to, shortcut, children }: StepProps): ReactNode {
  if (to === null) return <span className="button disabled">{children}</span>;
  return (
    <Link to={to} className="button" aria-keyshortcuts={shortcut}>
      {children}
    </Link>
  );
}

export function Pager({ page: { total, offset, limit } }: { page: Paged<unknown> }): ReactNode {
  if (total <= limit && offset === 0) return null;
  const end = Math.min(total, offset + limit);
  const previous = Math.max(0, Math.min(offset, total) - limit);
  return (
    <nav className="pager" aria-label="Pages">
      <span className="muted">
        {whole(Math.min(total, offset + 1))} to {whole(end)} of {whole(total)}
      </span>
      <Step shortcut="[" to={offset > 0 ? changed({ offset: previous || null }) : null}>
        Previous
      </Step>
      <Step shortcut="]" to={end < total ? changed({ offset: end }) : null}>
        Next
      </Step>
    </nav>
  );
}
