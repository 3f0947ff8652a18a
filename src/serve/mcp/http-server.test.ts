import { request } from "node:http";
import { Server } from "node:net";
import { expect, it, onTestFinished, vi } from "vitest";
import { openHttpServer, refusalOf } from "./http-server.js";

const toolbox = { list: () => [], call: async () => ({ result: {}, isError: false }) };
const token = "a-token-for-this-test";

async function opened(options = {}) {
  const { url, close } = await openHttpServer(toolbox, { port: 0, ...options });
  onTestFinished(close);
  const usual = {
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
  };
  const statusOf = (headers = {}, body = '{"jsonrpc":"2.0","id":1,"method":"tools/list"}') =>
    new Promise((done, fail) => {
      const options = {
        method: "POST",
        agent: false,
        headers: { ...usual, connection: "keep-alive", ...headers },
      };
      request(url, options, (response) => done(response.resume().statusCode))
        .on("error", fail)
        .end(body);
    });
  return { url, statusOf };
}

it("listens on loopback, and refuses another Host, another Origin, and a large or broken body", async () => {
  const { url, statusOf } = await opened();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/mcp$/);
  expect(await statusOf({ host: "rebound.invalid" })).toBe(403);
  expect(await statusOf({ origin: "http://page.invalid" })).toBe(403);
  expect(await statusOf({ "content-length": 2 << 20 }, "")).toBe(413);
  expect(await statusOf({ "transfer-encoding": "chunked" }, " ".repeat((1 << 20) + 1))).toBe(413);
  expect(await statusOf({}, "{")).toBe(400);
  expect(await statusOf()).toBe(200);
  await expect(openHttpServer(toolbox, { port: Number(new URL(url).port) })).rejects.toThrow(
    "the port is in use",
  );
});

it("asks for its token", async () => {
  const { statusOf } = await opened({ token });
  const statuses = ["", "Bearer wrong", `Bearer ${token}`].map((authorization) =>
    statusOf({ authorization }),
  );
  expect(await Promise.all(statuses)).toEqual([401, 401, 200]);
});

it.each([
  ["0.0.0.0", undefined],
  ["::", undefined],
  ["", undefined],
  ["0.0.0.0", "short"],
])("won't listen on %j with the token %s", async (host, token) => {
  // Even if the refusal breaks, nothing is opened.
  const listen = vi.spyOn(Server.prototype, "listen").mockImplementation(() => {
    throw new Error("It tried to listen.");
  });
  onTestFinished(() => listen.mockRestore());
  await expect(openHttpServer(toolbox, { port: 0, host, token })).rejects.toThrow(
    "set SOCBENCH_SERVE_TOKEN",
  );
  expect(listen).not.toHaveBeenCalled();
});

it("on another interface, takes any Host with the token, but no web page", () => {
  const statusOf = (headers) =>
    refusalOf({ headers: { host: "bench.invalid", ...headers } }, { host: "0.0.0.0", token })
      ?.status;
  const authorization = `Bearer ${token}`;
  const requests = [{}, { authorization }, { authorization, origin: "http://bench.invalid" }];
  expect(requests.map(statusOf)).toEqual([401, undefined, 403]);
});
