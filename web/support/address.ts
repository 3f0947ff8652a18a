import { useMemo, useSyncExternalStore } from "react";

export type Query = Record<string, string | number | readonly string[] | null | undefined>;

/** All of a view's state is in its address: `/runs/ID,ID/view/item?setting=…`. */
export interface Address {
  path: string;
  runs: string[];
  view: string;
  item: string | undefined;
  query: Record<string, string | undefined>;
}

function subscribe(notify: () => void): () => void {
  addEventListener("popstate", notify);
  return () => removeEventListener("popstate", notify);
}

export function useAddress(): Address {
  const href = useSyncExternalStore(subscribe, () => location.href);
  return useMemo(() => {
    const { pathname: path, searchParams } = new URL(href);
    const [, root, runs = "", view = "", item] = path.split("/");
    return {
      path,
      runs: root === "runs" ? runs.split(",").filter(Boolean).map(decoded) : [],
      view,
      item: item ? decoded(item) : undefined,
      query: Object.fromEntries(searchParams),
    };
  }, [href]);
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** Leaves out what is empty. */
export function withQuery(path: string, query: Query = {}): string {
  const search = new URLSearchParams();
  for (const [name, values] of Object.entries(query)) {
    for (const value of [values ?? ""].flat()) if (value !== "") search.append(name, String(value));
  }
  return search.size === 0 ? path : `${path}?${search}`;
}

export function viewOf(
  runs: readonly string[],
  parts: readonly string[] = [],
  query?: Query,
): string {
  const runList = runs.map(encodeURIComponent).join(",");
  const path = ["/runs", runList, ...parts.filter(Boolean).map(encodeURIComponent)];
  return withQuery(path.join("/"), query);
}

/** This view with other settings, from its first page unless one is named. */
export function changed(settings: Query): string {
  const now = Object.fromEntries(new URLSearchParams(location.search));
  return withQuery(location.pathname, { ...now, offset: null, ...settings });
}

export function go(to: string, { replace = false } = {}): void {
  const from = location.pathname;
  history[replace ? "replaceState" : "pushState"](null, "", to);
  dispatchEvent(new PopStateEvent("popstate"));
  if (location.pathname !== from) scrollTo(0, 0);
}

/** Settings replace each other in the history, so that Back leaves the view. */
export function change(settings: Query): void {
  go(changed(settings), { replace: true });
}
