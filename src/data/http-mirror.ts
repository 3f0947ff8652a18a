import { unescape as decodePercents } from "node:querystring";
import { fetch, type Response } from "undici";
import { proxyAwareDispatcher } from "../support/dispatcher.js";
import { codeOf, messageOf, UserError } from "../support/errors.js";
import { packageVersion } from "../support/package-files.js";
import { retryAfterMs } from "../support/retry-after.js";
import { FetchFault, type Mirror } from "./mirror.js";

/** A host that is silent for this long is asked again. */
const silenceMs = 60_000;

/** A user and password in the address are sent by basic authentication. */
export function httpMirror(place: string): Mirror {
  if (!URL.canParse(place)) {
    throw new UserError(
      "The mirror is not a valid address: give one such as https://mirror.example/raw.",
    );
  }
  const { origin, pathname, search, username, password } = new URL(place);
  const name = `${origin}${pathname}`.replace(/\/+$/, "");
  const login = btoa(Buffer.from(decodePercents(`${username}:${password}`)).toString("latin1"));
  const dispatcher = proxyAwareDispatcher(name, {
    headersTimeout: silenceMs,
    bodyTimeout: silenceMs,
  });

  return {
    name,
    async open(address, offset, signal) {
      const path = address.split("/").map(encodeURIComponent).join("/");
      const headers = {
        "user-agent": `socbench/${packageVersion()}`,
        ...(username !== "" && { authorization: `Basic ${login}` }),
        // The range of a compressed reply would count compressed bytes.
        ...(offset > 0 && { range: `bytes=${offset}-`, "accept-encoding": "identity" }),
      };
      const response = await fetch(`${name}/${path}${search}`, {
        headers,
        dispatcher,
        signal,
      }).catch((error) => {
        throw lostConnection(error);
      });
      if (!response.ok) {
        await response.body?.cancel().catch(() => undefined);
        throw refusal(name, response);
      }
      return { offset: response.status === 206 ? offset : 0, chunks: chunksOf(response) };
    },
    close: () => dispatcher.destroy(),
  };
}

async function* chunksOf({ body }: Response): AsyncGenerator<Uint8Array> {
  try {
    yield* body ?? [];
  } catch (error) {
    throw lostConnection(error);
  }
}

function lostConnection(error: unknown): FetchFault {
  const cause = error instanceof Error ? (error.cause ?? error) : error;
  return new FetchFault(
    "transient",
    `the connection failed (${codeOf(cause) ?? messageOf(cause)})`,
  );
}

function refusal(name: string, { status, headers }: Response): Error {
  const answer = `the host answered ${status}`;
  const waitMs = retryAfterMs(new Headers([...headers]), "");
  if (status === 404 || status === 410)
    return new FetchFault("missing", `it isn't there (${status})`);
  if (status === 416) return new FetchFault("changed", "it is shorter than the catalogue says");
  // GitHub also answers 403 to a client that is too quick, and then says how long to wait.
  if (status === 429 || waitMs !== null) return new FetchFault("rate limit", answer, waitMs);
  if (status === 408 || status >= 500) return new FetchFault("transient", answer);
  return new UserError(
    `${name} refused the download (${status}): check that you may use it, or give another --mirror.`,
  );
}
