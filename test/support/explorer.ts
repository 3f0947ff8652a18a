import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";

/** Asks a running explorer. Unlike `fetch`, it sends any header and any path as they are given. */
export async function ask({ url }, path, { body, headers = {} } = {}) {
  const { hostname, port } = new URL(url);
  const sending = body === undefined ? {} : { "content-type": "application/json" };
  const method = body === undefined ? "GET" : "POST";
  const sent = request({ hostname, port, path, method, headers: { ...sending, ...headers } });
  const [reply] = await once(sent.end(JSON.stringify(body)), "response");
  const content = await text(reply);
  const isJson = reply.headers["content-type"]?.includes("json");
  return {
    status: reply.statusCode,
    headers: reply.headers,
    text: content,
    body: isJson && JSON.parse(content),
  };
}

/** Holds back a stand-in's replies until it is opened. */
export function gate() {
  let open = () => {};
  const passed = new Promise((resolve) => {
    open = resolve;
  });
  return { open, passed };
}
