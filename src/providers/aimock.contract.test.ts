import { LLMock } from "@copilotkit/aimock";
import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { conversationWith } from "../../test/support/provider-trial.js";
import { formats } from "../../test/support/vendor-replies.js";

const mock = new LLMock({ host: "127.0.0.1", port: 0 });
beforeAll(() => mock.start());
afterAll(() => mock.stop());
beforeEach(() => {
  mock.reset().clearChaos();
});

const lookUp = (host) => ({ name: "look_up", arguments: JSON.stringify({ host }) });
const results = (request) => request.messages.filter((message) => message.role === "tool");

describe.each(formats)("%s, against aimock", (format) => {
  it("holds a conversation of three turns, with parallel calls", async () => {
    const after = (count) => ({
      toolName: "look_up",
      predicate: (request) => results(request).length === count,
    });
    mock.on(after(0), { toolCalls: [lookUp("a"), lookUp("b")] });
    mock.on(after(2), { toolCalls: [lookUp("c")] });
    mock.on(after(3), { content: "All quiet." });
    const { turn } = await conversationWith(format, mock.url);

    expect((await turn()).calls).toMatchObject([lookUp("a"), lookUp("b")]);
    expect((await turn()).calls).toMatchObject([lookUp("c")]);
    expect(await turn()).toMatchObject({ stop: "done", text: "All quiet.", calls: [] });

    const understood = mock.getLastRequest().body;
    const roles = understood.messages
      .map((message) => message.role)
      .filter((role) => role !== "assistant");
    expect(roles).toEqual(["system", "user", "tool", "tool", "tool"]);
    const asked = understood.messages.flatMap((message) => message.tool_calls ?? []);
    expect(results(understood).map((result) => result.tool_call_id)).toEqual(
      asked.map((call) => call.id),
    );
    expect(results(understood).map((result) => /host\W+(\w)/.exec(result.content)[1])).toEqual([
      "a",
      "b",
      "c",
    ]);
  });

  it("sees that a reply was cut off", async () => {
    mock.onMessage("Assess", { content: "The host", finishReason: "length" });
    expect((await (await conversationWith(format, mock.url)).turn()).stop).toBe("cut_off");
  });

  it.each([
    ["dropRate", { kind: "transient", mayBeBilled: false }],
    ["malformedRate", { kind: "transient", mayBeBilled: true }],
    ["disconnectRate", { kind: "transient", mayBeBilled: true }],
    ["rateLimitRate", { kind: "rate_limit", mayBeBilled: false, retryAfterMs: expect.any(Number) }],
  ])("sorts the fault of %s, and recovers", async (chaos, expected) => {
    mock.onMessage("Assess", { content: "Back." }).setChaos({ [chaos]: 1 });
    const { fault, turn } = await conversationWith(format, mock.url);
    expect(await fault()).toMatchObject(expected);
    expect(mock.getRequests()).toHaveLength(1);
    mock.clearChaos();
    expect((await turn()).text).toBe("Back.");
  });

  it("stops on a bad key, and names its variable", async () => {
    mock.nextRequestError(401, { message: "Bad key", type: "authentication_error" });
    const { fault } = await conversationWith(format, mock.url);
    expect(await fault()).toMatchObject({
      kind: "fatal",
      message: "HTTP 401 (check STAND_IN_KEY): Bad key",
    });
  });
});
