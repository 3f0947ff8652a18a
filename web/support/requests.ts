import { useState } from "react";
import useSWR, { useSWRConfig } from "swr";
import { type Query, withQuery } from "./address.js";

export interface Reply<Data> {
  /** While the next reply loads, the previous one. */
  data: Data | undefined;
  error: string | undefined;
  isLoading: boolean;
}

const pollMs = 1000;

async function request<Data>(url: string, init?: RequestInit): Promise<Data> {
  const response = await fetch(url, init).catch(() => {
    throw new Error('The explorer doesn\'t answer. Start it again with "socbench view".');
  });
  const body: unknown = await response.json();
  if (!response.ok) throw new Error((body as { error: string }).error);
  return body as Data;
}

export function post<Data>(name: string, body: object = {}): Promise<Data> {
  const headers = { "Content-Type": "application/json" };
  return request(`/api/${name}`, { method: "POST", headers, body: JSON.stringify(body) });
}

/**
 * Asks the server, and again each second for as long as `isLive` holds. A null name asks nothing.
 */
export function useReply<Data>(
  name: string | null,
  query: Query = {},
  isLive?: (data: Data) => boolean,
): Reply<Data> {
  const url = name === null ? null : withQuery(`/api/${name}`, query);
  const { cache } = useSWRConfig();
  // SWR's `data` may still be the previous address's reply. This is always this address's own.
  const own = url === null ? undefined : (cache.get(url)?.data as Data | undefined);
  const isPolled = own !== undefined && isLive?.(own) === true;
  const { data, error } = useSWR<Data, Error>(url, request, {
    keepPreviousData: true,
    dedupingInterval: 0,
    revalidateOnFocus: false,
    refreshInterval: isPolled ? pollMs : 0,
    // The server is on this machine, so it answers without a network.
    refreshWhenOffline: true,
    // Polling goes on after a failure, since the server may be back in a moment.
    shouldRetryOnError: isPolled,
    onErrorRetry: (_error, _url, _config, retry) => setTimeout(retry, pollMs),
  });
  const isLoading = url !== null && own === undefined && error === undefined;
  return { data: isLoading ? data : own, error: error?.message, isLoading };
}

interface ActionState {
  isBusy: boolean;
  error?: string;
}

/** Runs a button's action, one at a time, and keeps the error's message if it fails. */
export function useAction(): ActionState & { run(action: () => Promise<void>): void } {
  const [state, setState] = useState<ActionState>({ isBusy: false });
  function run(action: () => Promise<void>): void {
    if (state.isBusy) return;
    setState({ isBusy: true, error: undefined });
    action().then(
      () => setState({ isBusy: false, error: undefined }),
      (error: Error) => setState({ isBusy: false, error: error.message }),
    );
  }
  return { ...state, run };
}
