import type { ReactNode } from "react";
import type { Reply } from "../support/requests.js";

export function Problem({ text }: { text: string | undefined }): ReactNode {
  return text === undefined ? null : (
    <p role="alert" className="callout bad">
      {text}
    </p>
  );
}

type LoadedProps<Data> = { reply: Reply<Data>; children(data: Data): ReactNode };

/** Draws a reply once it has loaded. Until then the previous one stays, dimmed. */
export function Loaded<Data>({ reply, children }: LoadedProps<Data>): ReactNode {
  const { data, error, isLoading } = reply;
  return (
    <div aria-busy={isLoading} className="loaded">
      <Problem text={error} />
      {data !== undefined ? children(data) : isLoading && <p className="waiting">Reading…</p>}
    </div>
  );
}
