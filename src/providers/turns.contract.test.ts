import { describe, expect, it } from "vitest";
import { opening, trial } from "../../test/support/provider-trial.js";
import { platforms, providerTypes, vendorReply } from "../../test/support/vendor-replies.js";
import { expectValidHistory } from "../../test/support/vendor-rules.js";
import { wireFormats } from "./wire-formats.js";

const call = (id, args = { host: "a" }, name = "look_up") => ({ id, name, args });

it("covers every wire format", () => {
  expect(providerTypes).toEqual(wireFormats.names());
});

describe.each(providerTypes)("%s", (type) => {
  const format = platforms[type] ?? type;
  const scripted = (turns, settings) =>
    trial(
      type,
      turns.map((turn) => vendorReply(format, turn)),
      settings,
    );

  it("reads words, parallel calls and the model's name", async () => {
    const { turn } = await scripted([
      { text: "Checking.", calls: [call("c1"), call("c2", { host: "é" })] },
    ]);
    expect(await turn()).toMatchObject({
      stop: "done",
      text: "Checking.",
      model: "served",
      calls: [
        { id: "c1", name: "look_up", arguments: '{"host":"a"}' },
        { id: "c2", name: "look_up", arguments: '{"host":"é"}' },
      ],
    });
  });

  it("sends the model's turn back untouched, signature and all", async () => {
    const turns = [
      { signature: "c2lnbmVk+/==", text: "Checking.", calls: [call("c1")] },
      { text: "Done." },
    ];
    const { turn, requests } = await scripted(turns);
    const first = await turn();
    await turn();
    const given = vendorReply(format, turns[0]).body;
    const sent = requests[1].body;
    const [back, original] = {
      openai: () => [sent.input.slice(1, -1), given.output],
      anthropic: () => [sent.messages[1].content, given.content],
      gemini: () => [sent.contents[1], given.candidates[0].content],
      openai_compatible: () => [{ ...sent.messages[2], refusal: null }, given.choices[0].message],
    }[format]();
    expect(back).toEqual(original);
    expect(JSON.stringify(back)).toContain("c2lnbmVk+/==");
    expect(first.text).toBe("Checking.");
  });

  it.each(["cut_off", "refused"])("reports a reply that is %s, with its usage", async (stop) => {
    const { turn } = await scripted([{ stop, text: "I" }]);
    expect(await turn()).toMatchObject({ stop, usage: { fresh_input: 100, output: 20 } });
  });

  it.each([
    ["an empty turn", {}, 0],
    ["blank text", { text: "" }, 0],
    ["blank text and a call", { text: "", calls: [call("c1")] }, 1],
    ["a turn cut off while thinking", { stop: "cut_off", signature: "c2ln" }, 0],
    ["half a call", { stop: "cut_off", calls: [call("c1", '{"host": "10.0')] }, 1],
    [
      "arguments that aren't an object",
      { calls: [call("c1", "[1]"), call("c2", ""), call("c3", null)] },
      3,
    ],
    ["blank ids", { calls: [call(""), call(" "), call(undefined)] }, 3],
    ["repeated ids", { calls: [call("call00001"), call("call00001"), call("call00002")] }, 3],
    [
      "names that no tool could have",
      { calls: [call("c1", {}, ""), call("c2", {}, "look up<|end|>")] },
      2,
    ],
  ])("stays valid after %s, twice over", async (_, odd, callCount) => {
    const { turn, requests } = await scripted([odd]);
    const replies = [await turn(), await turn({ remind: true }), await turn()];
    expect(expectValidHistory(format, requests[2].body)).toHaveLength(2 * callCount);
    expect(JSON.stringify(requests[2].body)).toContain("Answer now.");
    for (const { calls } of replies)
      expect(new Set(calls.map(({ id }) => id.trim() || null)).size).toBe(callCount);
  });

  it("hands on arguments as the model wrote them, so that it can be told what is wrong", async () => {
    const { turn } = await scripted([{ calls: [call("c1", "{host: a}")] }]);
    expect((await turn()).calls[0].arguments).toBe("{host: a}");
  });

  it("sends back no half of a surrogate pair", async () => {
    const { turn } = await scripted([{ stop: "cut_off", text: "a\ud83d" }]);
    expect(JSON.stringify(await turn())).not.toContain("\\ud83d");
  });

  it("builds a request without changing the conversation", async () => {
    const { turn, provider, messages } = await scripted([{ calls: [call("c1")] }]);
    await turn({ remind: true });
    const conversation = { ...opening, messages };
    const before = structuredClone(conversation);
    const request = provider.request(conversation);
    await provider.send(request);
    expect(conversation).toEqual(before);
    expect(request).toStrictEqual(provider.request(conversation));
  });

  it("sends the prompt, the tools and the output limit, and no setting that wasn't asked for", async () => {
    const { turn, requests } = await scripted([{ text: "Hi." }], { max_output_tokens: 777 });
    await turn();
    const sent = JSON.stringify(requests[0].body);
    expect(sent).toContain(opening.system);
    expect(sent).toContain(JSON.stringify(opening.tools[0].parameters));
    expect(sent).toMatch(/"max_?(output)?_?tokens":777/i);
    expect(sent).not.toMatch(
      /temperature|top_?p|effort|thinking|tool_choice|toolConfig|stream|continuation/i,
    );
  });

  it("sends a temperature of 0, a reasoning effort and a forced tool when asked", async () => {
    const { turn, requests } = await scripted([{ text: "Hi." }], {
      temperature: 0,
      reasoning_effort: "low",
    });
    await turn({ forceTool: "look_up" });
    const expected = {
      openai: {
        temperature: 0,
        reasoning: { effort: "low" },
        tool_choice: { type: "function", name: "look_up" },
      },
      anthropic: {
        temperature: 0,
        thinking: { type: "adaptive" },
        output_config: { effort: "low" },
        tool_choice: { type: "tool", name: "look_up" },
      },
      gemini: {
        generationConfig: { temperature: 0, thinkingConfig: { thinkingLevel: "LOW" } },
        toolConfig: { functionCallingConfig: { mode: "ANY", allowedFunctionNames: ["look_up"] } },
      },
      openai_compatible: {
        temperature: 0,
        reasoning_effort: "low",
        tool_choice: { function: { name: "look_up" } },
      },
    };
    expect(requests[0].body).toMatchObject(expected[format]);
  });
});
