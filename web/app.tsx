import { type ReactNode, useEffect, useRef } from "react";
import { Boundary } from "./parts/boundary.js";
import { Link } from "./parts/link.js";
import { NoSuchView } from "./parts/no-such-view.js";
import { ShortcutHelp } from "./parts/shortcut-help.js";
import { useAddress } from "./support/address.js";
import { toggleTheme } from "./support/theme.js";
import { RunFrame } from "./views/runs/run-frame.js";
import { RunList } from "./views/runs/run-list.js";

export function App(): ReactNode {
  const { path, runs } = useAddress();
  const main = useRef<HTMLElement>(null);
  // A clicked link is removed with its view, which would leave the keyboard's focus at the top of
  // the document.
  useEffect(() => {
    if (path !== "/" && document.activeElement === document.body) {
      main.current?.focus({ preventScroll: true });
    }
  }, [path]);
  const runsLabel = runs.length === 1 ? runs[0] : `${runs.length} runs`;
  const withoutRun = path === "/" ? <RunList /> : <NoSuchView />;

  return (
    <>
      <a className="skip" href="#main">
        Skip to the content
      </a>
      <header className="top">
        <Link to="/" className="brand">
          socbench
        </Link>
        <nav aria-label="Place" className="trail">
          <Link to="/" aria-keyshortcuts="r">
            Runs
          </Link>
          {runs.length > 0 && <span className="mono">{runsLabel}</span>}
        </nav>
        <ShortcutHelp />
        <button type="button" className="quiet" aria-keyshortcuts="t" onClick={toggleTheme}>
          Theme
        </button>
      </header>
      <main id="main" ref={main} tabIndex={-1}>
        <Boundary place={path}>
          {runs.length > 0 ? <RunFrame key={runs.join()} /> : withoutRun}
        </Boundary>
      </main>
    </>
  );
}
