import { inspect } from "node:util";
import { describe, expect, it } from "vitest";
import { plantedKey, trial } from "../../test/support/provider-trial.js";
import { standIn } from "../../test/support/stand-in.js";
import { providerTypes, vendorReply } from "../../test/support/vendor-replies.js";
import { ProviderFault } from "./provider.js";

const error = (status, message = "No.", more = {}) => ({
  status,
  body: { error: { message, ...more } },
});
const page = (status) => ({
  status,
  headers: { "content-type": "text/html" },
  body: "<h1>Sorry</h1>",
});

describe.each(providerTypes)("%s", (format) => {
  it.each([
    ["an empty 429", { status: 429 }, "rate_limit", false],
    ["a 429 in HTML", page(429), "rate_limit", false],
    ["409", error(409), "transient", false],
    ["500", error(500), "transient", false],
    ["529", error(529), "transient", false],
    ["408", error(408), "transient", true],
    ["502", page(502), "transient", true],
    ["504", page(504), "transient", true],
    ["400", error(400), "rejected", false],
    ["413", page(413), "rejected", false],
    ["401", error(401), "fatal", false],
    ["403", page(403), "fatal", false],
    ["404", error(404), "fatal", false],
    ["a dropped socket", "drop", "transient", true],
    ["a torn body", "tear", "transient", true],
    ["broken JSON", { body: '{"id": "x", "cho' }, "transient", true],
    ["an empty 200", {}, "transient", true],
    ["a 200 that is no reply", { body: {} }, "transient", true],
    ["a 200 that is null", { body: "null" }, "transient", true],
    ["a 200 in HTML", page(200), "transient", true],
    ["an error inside a 200", error(200, "Slow down.", { code: 429 }), "rate_limit", true],
  ])("sorts %s, after one request", async (_, answer, kind, mayBeBilled) => {
    const { fault, requests } = await trial(format, [answer]);
    const thrown = await fault();
    expect(thrown).toBeInstanceOf(ProviderFault);
    expect(thrown).toMatchObject({ kind, mayBeBilled, retryAfterMs: null });
    expect(requests).toHaveLength(1);
  });

  it.each(["hang", "stall"])("gives up on a server that would %s", async (answer) => {
    const { fault } = await trial(format, [answer], { timeout_seconds: 0.15 });
    const message = expect.stringContaining("providers.trial.timeout_seconds");
    expect(await fault()).toMatchObject({ kind: "timeout", mayBeBilled: true, message });
  });

  it.each([
    error(400, 'tool_choice: type "tool" and "any" are not supported for this model.'),
    error(400, "Thinking may not be enabled when tool_choice forces tool use."),
    error(400, "Unsupported value: 'tool_choice' with this model.", { code: "unsupported_value" }),
    error(400, "Forced function calling (ANY mode) is not enabled for this model."),
    error(404, "No endpoints found that support the provided 'tool_choice' value."),
  ])("knows that a forced tool isn't supported from $body.error.message", async (answer) => {
    const { fault } = await trial(format, [answer]);
    expect(await fault({ forceTool: "look_up" })).toMatchObject({
      kind: "forced_tool",
      mayBeBilled: false,
    });
    expect((await fault()).kind).not.toBe("forced_tool");
  });

  it.each([
    ["a 400", error(400, "Flagged for possible cybersecurity risk.", { code: "cyber_policy" })],
    ["a 429", error(429, "Try again later.", { code: "cyber_policy" })],
    ["a 200", error(200, "This content was flagged.", { code: "cyber_policy" })],
    [
      "a choice",
      { body: { choices: [{ finish_reason: "error", error: { code: "cyber_policy" } }] } },
    ],
    [
      "a gateway's error",
      error(403, "Provider error", { metadata: { raw: '{"code":"cyber_policy"}' } }),
    ],
  ])("stops on cyber_policy in %s, and doesn't take it for a refusal", async (_, answer) => {
    const { fault } = await trial(format, [answer]);
    const message = expect.stringMatching(/suspended access for your whole organisation.*--resume/);
    expect(await fault()).toMatchObject({ kind: "fatal", message });
  });

  it("knows that a refused connection costs nothing", async () => {
    const { fault, close, url } = await trial(format, []);
    await close();
    expect(await fault()).toMatchObject({
      kind: "transient",
      mayBeBilled: false,
      message: expect.stringContaining(url),
    });
  });

  it("can be cancelled, at a possible cost only once it is sent", async () => {
    const controller = new AbortController();
    const { fault, requests } = await trial(format, () => {
      controller.abort();
      return "hang";
    });
    expect(await fault(controller)).toMatchObject({ kind: "transient", mayBeBilled: true });
    expect(await fault(controller)).toMatchObject({ kind: "transient", mayBeBilled: false });
    expect(requests).toHaveLength(1);
  });

  it("passes on how long to wait", async () => {
    const { fault } = await trial(format, [{ ...page(429), headers: { "retry-after": "7" } }]);
    expect((await fault()).retryAfterMs).toBe(7000);
  });

  it("doesn't take the key where a redirect points", async () => {
    const elsewhere = await standIn([vendorReply(format)]);
    const { fault } = await trial(format, [{ status: 307, headers: { location: elsewhere.url } }]);
    expect((await fault()).kind).toBe("fatal");
    expect(elsewhere.requests).toEqual([]);
  });

  it.each([
    ["an error", error(401, `Incorrect API key: ${plantedKey}`)],
    [
      "an error's escaped body",
      { status: 500, body: `{"seen": "${plantedKey.replace("/", "\\/")}"}` },
    ],
    ["an address", error(400, `See /?key=${encodeURIComponent(plantedKey)}`)],
    ["a broken 200", { body: `{${plantedKey}` }],
    ["a message cut short", error(400, `${"x".repeat(570)}${plantedKey}`)],
  ])("removes a key that is echoed in %s", async (_, answer) => {
    const shown = inspect(await (await trial(format, [answer])).fault());
    expect(shown).toContain("[key]");
    expect(shown).not.toContain("planted");
  });

  it("removes a key that is echoed anywhere in a reply", async () => {
    const calls = [{ id: plantedKey, name: plantedKey, args: { [plantedKey]: plantedKey } }];
    const { body } = vendorReply(format, { text: plantedKey, signature: plantedKey, calls });
    const { turn, requests } = await trial(format, [
      { body: { ...body, model: plantedKey, modelVersion: plantedKey } },
    ]);
    const reply = await turn();
    expect(reply.text).toBe("[key]");
    expect(JSON.stringify(reply)).not.toContain("planted");
    expect(JSON.stringify(requests[0].headers)).toContain(plantedKey);
    expect(JSON.stringify([requests[0].path, requests[0].body])).not.toContain("planted");
  });

  it("keeps a server's control characters off the terminal", async () => {
    const { fault } = await trial(format, [error(400, "a\n\u001b[2Jb")]);
    expect((await fault()).message).toBe("HTTP 400: a \\u001b[2Jb");
  });
});
