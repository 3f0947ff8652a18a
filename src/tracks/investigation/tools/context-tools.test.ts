import { expect, it } from "vitest";
import { smallEpisode, toolsOn } from "../../../../test/support/small-episode.js";
import { columnOf } from "../../../engine/table.js";
import { shownLogIds } from "./event-table.js";

const call = toolsOn(smallEpisode());

it.each(["ws-1", "WS-1.corp.example", "10.0.0.5"])(
  "knows the host %s, with its own tickets",
  (host) => {
    const context = call("get_host_context", { host });
    expect(context).toMatchObject({
      name: "ws-1",
      criticality: "low",
      in_logs: { events: 2, by_user: { ann: 1 } },
    });
    expect(columnOf(context.change_tickets, "ticket_id")).toEqual(["CHG1"]);
  },
);

it.each(["ann", "CORP\\Ann", "ann@corp.example", "Ann Example"])(
  "knows the user %s, with their own tickets",
  (user) => {
    const context = call("get_user_context", { user });
    expect(context).toMatchObject({
      role: "accountant",
      in_logs: { by_host: { "ws-1": 1, "dc-1": 1 } },
    });
    expect(columnOf(context.change_tickets, "ticket_id")).toEqual(["CHG2"]);
  },
);

it("tells of names that the inventory lacks", () => {
  expect(call("get_host_context", { host: "ws-10" })).toMatchObject({
    in_inventory: false,
    in_logs: { events: 1 },
  });
  expect(call("get_host_context", { host: "dc1" }).similar_names[0]).toBe("dc-1");
});

it("enriches addresses, and calls the rest unknown", () => {
  expect(call("enrich_ip", { ip: "203.0.113.9" })).toMatchObject({
    internal: false,
    reputation: "suspicious",
  });
  expect(call("enrich_ip", { ip: "::ffff:10.0.0.5" })).toMatchObject({
    internal: true,
    host: "ws-1",
    owner: "ann",
  });
  expect(call("enrich_ip", { ip: "192.0.2.1" })).toMatchObject({
    owner: null,
    reputation: "unknown",
  });
  expect(() => call("enrich_ip", { ip: "ws-1" })).toThrow("one IPv4 or IPv6 address");
});

it("builds a timeline in time order, with unknown ids apart", () => {
  const timeline = call("build_timeline", { log_ids: ["e5", "nope", "e1"] });
  expect([shownLogIds(timeline), timeline.unknown_ids]).toEqual([["e1", "e5"], ["nope"]]);
  expect(call("build_timeline", { user: "ann", offset: 1 })).toMatchObject({
    total: 2,
    rows: [{ 0: "e5" }],
  });
});

it("counts as shown only the rows that were sent", () => {
  const timeline = call("build_timeline", {});
  expect(shownLogIds({ ...timeline, rows: timeline.rows.slice(0, 2) })).toEqual(["e1", "e2"]);
});

it("gives the criticality of several hosts or accounts in one call", () => {
  expect(call("get_host_context", { host: "dc-1", others: ["10.0.0.5", "nope"] }).others).toEqual([
    { asked: "10.0.0.5", name: "ws-1", criticality: "low" },
    { asked: "nope", name: null, criticality: null },
  ]);
  expect(call("get_user_context", { user: "nope", others: ["CORP\\Ann"] }).others).toMatchObject([
    { name: "ann" },
  ]);
});
