import type { IncomingMessage } from "node:http";
import {
  type Endpoint,
  isSameSecret,
  openEndpoint,
  type Refusal,
} from "../../engine/outside/http-endpoint.js";
import type { Toolbox } from "../../engine/outside/toolbox.js";
import { codeOf, messageOf, UserError } from "../../support/errors.js";
import { loopbackAddress, loopbackRefusal } from "../loopback-guard.js";

const loopbackNames = [loopbackAddress, "localhost", "::1"];
const shortestToken = 16;

export interface HttpOptions {
  port: number;
  host?: string;
  /** Asked of every request, as a bearer token. Any interface but loopback needs one. */
  token?: string;
}

export async function openHttpServer(toolbox: Toolbox, options: HttpOptions): Promise<Endpoint> {
  const { port, host = loopbackAddress, token } = options;
  if (token === undefined ? !loopbackNames.includes(host) : token.length < shortestToken) {
    throw new UserError(
      `To listen on ${host}${token === undefined ? ", which other machines may reach" : " with a token"}, set SOCBENCH_SERVE_TOKEN to a secret of ${shortestToken} or more characters.`,
    );
  }
  try {
    return await openEndpoint(toolbox, {
      host,
      port,
      path: "/mcp",
      refuse: (request) => refusalOf(request, options),
    });
  } catch (error) {
    const cause = codeOf(error) === "EADDRINUSE" ? "the port is in use" : messageOf(error);
    throw new UserError(
      `Can't listen on ${host}, port ${port}: ${cause}. Choose another --port, or 0 for a free one.`,
    );
  }
}

export function refusalOf(
  { headers }: Pick<IncomingMessage, "headers">,
  options: HttpOptions,
): Refusal | null {
  const { host = loopbackAddress, token } = options;
  // On another interface we can't know the machine's names. The token then does the work of the check on Host.
  const fromPage = headers.origin === undefined ? null : "This server doesn't answer web pages.";
  const message = loopbackNames.includes(host) ? loopbackRefusal(headers) : fromPage;
  if (message !== null) return { status: 403, message };
  const [, given = ""] = /^Bearer +(.+)$/i.exec(headers.authorization ?? "") ?? [];
  if (token === undefined || isSameSecret(given, token)) return null;
  return {
    status: 401,
    message: "Send the token: Authorization: Bearer TOKEN.",
    headers: { "www-authenticate": "Bearer" },
  };
}
