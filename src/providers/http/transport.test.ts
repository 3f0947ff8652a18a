import { Agent, EnvHttpProxyAgent } from "undici";
import { expect, it } from "vitest";
import { setEnvironment } from "../../../test/support/provider-trial.js";
import { connectionFault, dispatcherFor } from "./transport.js";

// Nothing here opens a connection.
const remote = "https://model.invalid/v1";

it("leaves the proxy out for a server on loopback", () => {
  expect(dispatcherFor(remote)).toBeInstanceOf(EnvHttpProxyAgent);
  expect(dispatcherFor("http://[::1]:8080/v1")).toBeInstanceOf(Agent);
});

it("says so when the proxy isn't an address", () => {
  setEnvironment({ https_proxy: "me:hunter2 at the proxy" });
  expect(() => dispatcherFor(remote)).toThrow(/^HTTPS_PROXY or HTTP_PROXY is not an address/);
});

const failure = (details) => Object.assign(new Error("failed"), details);

it.each([
  [failure({ code: "ENOTFOUND" }), "transient", false],
  [new AggregateError([failure({ code: "ETIMEDOUT", syscall: "connect" })]), "transient", false],
  [failure({ code: "ETIMEDOUT", syscall: "read" }), "transient", true],
  [failure({ code: "SELF_SIGNED_CERT_IN_CHAIN" }), "fatal", false],
])("sorts the failure %j", (cause, kind, mayBeBilled) => {
  expect(connectionFault(new TypeError("fetch failed", { cause }), remote)).toMatchObject({
    kind,
    mayBeBilled,
  });
});
