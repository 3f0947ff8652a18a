import type { Context, MiddlewareHandler } from "hono";
import { loopbackRefusal } from "../loopback-guard.js";

const headers = {
  // No page may frame this one, or it could borrow the click that spends. Trusted Types keep text from becoming markup.
  "Content-Security-Policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cache-Control": "no-store",
};

/** Lets through only the explorer's own page, and programs on this machine. */
export const guard: MiddlewareHandler = async (c, next) => {
  for (const [name, value] of Object.entries(headers)) c.header(name, value);
  const refusal =
    loopbackRefusal({ host: c.req.header("host"), origin: c.req.header("origin") }) ??
    apiRefusal(c);
  return refusal === null ? next() : c.json({ error: refusal }, 403);
};

function apiRefusal({ req }: Context): string | null {
  // A link from elsewhere may open a view, which changes nothing.
  if (!req.path.startsWith("/api/")) return null;
  // An image or a script tag sends no Origin.
  const site = req.header("sec-fetch-site");
  if (site === "cross-site" || site === "same-site")
    return "This server doesn't answer the pages of other sites.";
  // A form can't send JSON, and another site's script can't without a preflight, which is never granted.
  const isJson = /^application\/json\s*(;|$)/.test(req.header("content-type") ?? "");
  return req.method === "GET" || isJson ? null : "Send the request as application/json.";
}
