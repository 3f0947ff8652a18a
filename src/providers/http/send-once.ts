import { once } from "node:events";
import type { Dispatcher } from "undici";
import type { Connection } from "../connection.js";
import { type FaultKind, ProviderFault } from "../provider.js";
import type { Fetch } from "./http-provider.js";
import { connectionFault, exchange, type HttpReply } from "./transport.js";

interface Call {
  connection: Connection;
  dispatcher: Dispatcher;
  /** Has an SDK send the request through `fetch`. */
  post(fetch: Fetch): Promise<unknown>;
  onHeaders(headers: Headers): void;
  signal: AbortSignal | undefined;
}

/** Makes one HTTP request, whatever the SDK does, within the entry's timeout. */
export async function sendOnce(call: Call): Promise<HttpReply> {
  const { connection, dispatcher, post, onHeaders, signal } = call;
  if (signal?.aborted) {
    throw new ProviderFault("transient", "The call was cancelled before it was sent");
  }
  const controller = new AbortController();
  let response: Promise<HttpReply> | undefined;

  const abort = (kind: FaultKind, message: string): void =>
    controller.abort(new ProviderFault(kind, message, { mayBeBilled: response !== undefined }));
  const onCancel = (): void => abort("transient", "The call was cancelled");
  const onTimeout = (): void =>
    abort("timeout", timeoutMessage(connection, response !== undefined));
  const timer = setTimeout(onTimeout, connection.settings.timeout_seconds * 1000);
  signal?.addEventListener("abort", onCancel);

  const fetch: Fetch = async (url, init = {}) => {
    const headers = new Headers(init.headers);
    onHeaders(headers);
    const options = { method: "POST", headers: [...headers], body: String(init.body) };
    response ??= exchange(String(url), { ...options, signal: controller.signal, dispatcher });
    await response;
    return Response.json({});
  };

  try {
    const posted = post(fetch).catch((error: unknown) => {
      if (!response) throw error;
    });
    // The SDK may be waiting for a cloud's credentials, which the signal doesn't reach.
    await Promise.race([posted, once(controller.signal, "abort")]);
    if (!response) throw controller.signal.reason ?? new Error("The SDK sent no request");
    return await response.catch((error: unknown) => {
      controller.signal.throwIfAborted();
      throw connectionFault(error, connection.baseUrl);
    });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", onCancel);
  }
}

function timeoutMessage({ name, baseUrl, settings }: Connection, wasSent: boolean): string {
  const missing = wasSent ? `No whole reply from ${baseUrl}` : `No credentials for ${baseUrl}`;
  return `${missing} within ${settings.timeout_seconds} s: raise providers.${name}.timeout_seconds`;
}
