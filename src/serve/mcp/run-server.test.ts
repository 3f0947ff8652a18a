import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { chatReply, modelAt, resultsOf } from "../../../test/support/chat-model.js";
import { served } from "../../../test/support/outside.js";
import { standIn } from "../../../test/support/stand-in.js";
import { toyTrack } from "../../../test/support/toy-track.js";
import { workspace } from "../../../test/support/workspace.js";

async function sitting(order, { folder = workspace(), budget, job } = {}) {
  const session = await served(toyTrack(budget), folder.config(), order, job);
  const rows = async () => folder.readJsonl((await session.run).dir, "renderings.jsonl");
  const outcomes = async () => (await rows()).map((row) => row.outcome);
  return {
    ...session,
    folder,
    rows,
    outcomes,
    answer: () => session.call("answer", { even: true }),
  };
}

describe("a served run", () => {
  it("makes a skipped case invalid, and takes no call or second answer between cases", async () => {
    const { call, answer, rows } = await sitting({ name: "desk", limit: 2 });
    const closed = { error: "Not run: no case is open. Call next_case." };
    expect(await call("digits")).toEqual(closed);
    await call("next_case");
    const { brief } = await call("next_case");
    expect((await call("digits")).rows[0][1]).toBe(Number(brief.id));
    expect([await answer(), await answer()]).toEqual([{ accepted: true }, closed]);
    expect(await call("next_case")).toEqual({ done: true, complete: true });
    expect(await rows()).toMatchObject([
      {
        provider: "desk",
        outcome: "invalid",
        reason: "The client skipped this case.",
        cost_usd: null,
      },
      { provider: "desk", outcome: "answered", tool_calls_used: 1, cost_usd: null },
    ]);
  });

  it("charges a call for arguments that are no object, and has nothing but tools", async () => {
    const { client, call } = await sitting({ limit: 1 });
    await call("next_case");
    expect(await call("digits", "rows")).toMatchObject({
      error: expect.stringMatching(/not a JSON/),
      calls_left: 5,
    });
    await expect(client.listResources()).rejects.toThrow("only tools");
    await expect(client.listPrompts()).rejects.toThrow("only tools");
    await call("next_case");
  });

  it("starts the clock at next_case, and moves on from a case that overruns", async () => {
    const { call, answer, rows } = await sitting({ limit: 2 }, { budget: { seconds: 1 } });
    await sleep(1500);
    await call("next_case");
    await answer();
    await call("next_case");
    expect(await rows()).toMatchObject([
      { outcome: "answered", cap_hit: false },
      { outcome: "invalid", cap_hit_reason: "wall_clock", reason: "No answer came in 3 seconds." },
    ]);
  });

  it("lets a model beside the client finish what is paid for when the client leaves", async () => {
    let session;
    const server = await standIn(async (request) => {
      if (resultsOf(request).length > 0) return chatReply({ calls: [["answer", { even: true }]] });
      (await session).leave();
      await sleep(100);
      return chatReply({ calls: [["digits", {}]] });
    });
    const folder = workspace();
    const config = folder.config({ providers: { model: modelAt(server) } });
    session = served(toyTrack(), config, { limit: 5, providers: ["model"] });
    const { summary } = await (await session).run;
    expect(summary.scoring["model/counter"].outcomes).toMatchObject({ answered: 1, error: 0 });
  });

  it("is resumed after the client leaves, with each case answered once and in no telling order", async () => {
    const first = await sitting({ name: "desk", limit: 30 });
    const ids = [(await first.call("next_case")).brief.id];
    await first.answer();
    first.leave();
    const { dir, summary } = await first.run;
    expect(summary.complete).toBe(false);

    const second = await sitting({ resume: dir }, first);
    for (
      let next = await second.call("next_case");
      !next.done;
      next = await second.call("next_case")
    ) {
      ids.push(next.brief.id);
      await second.answer();
    }
    const inOrder = Array.from({ length: 30 }, (_, i) => String(i));
    expect(ids).not.toEqual(inOrder);
    expect(ids.toSorted((a, b) => a - b)).toEqual(inOrder);
    expect(new Set(await second.outcomes())).toEqual(new Set(["answered"]));
  });

  it("gives no fresh budget to a client that leaves halfway through a case", async () => {
    const { call, leave, outcomes } = await sitting({ limit: 2 });
    await call("next_case");
    await call("digits");
    leave();
    expect(await outcomes()).toEqual(["invalid"]);
  });

  it("doesn't blame the client when the server is stopped", async () => {
    const stop = new AbortController();
    const { call, outcomes } = await sitting({ limit: 2 }, { job: { signal: stop.signal } });
    await call("next_case");
    await call("digits");
    stop.abort();
    expect(await outcomes()).toEqual(["error"]);
    expect(await call("next_case")).toEqual({ done: true, complete: false });
  });

  it.each(["mock", "a/b"])("refuses the name %s", async (name) => {
    await expect((await sitting({ name })).run).rejects.toThrow(`--name "${name}"`);
  });
});
