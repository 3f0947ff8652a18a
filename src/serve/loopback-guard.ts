export const loopbackAddress = "127.0.0.1";

const loopbackHost = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/i;

/**
 * Why a request to a local server must be refused, or null if it may pass. Another site's page can reach a loopback
 * port in two ways: by its address, which the browser reports in `Origin`, or by pointing its own name at it, which
 * shows in `Host`. Any port will do in `Host`, so that a forwarded port works. Programs send no `Origin`.
 */
export function loopbackRefusal({
  host,
  origin,
}: {
  host?: string;
  origin?: string;
}): string | null {
  if (host === undefined || !loopbackHost.test(host))
    return "This server answers only at 127.0.0.1 or localhost.";
  const isOwnPage = origin === undefined || origin.toLowerCase() === `http://${host.toLowerCase()}`;
  return isOwnPage ? null : "This server doesn't answer the pages of other sites.";
}
