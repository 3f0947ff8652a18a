import { describe, expect, it } from "vitest";
import { loadCatalogue } from "../../../attack/catalogue.js";
import { playOutsideRun } from "../../../engine/play-attempt.js";
import { caseOf } from "../brief.js";
import { floorContestants } from "../contestants/floors.js";
import { episodeSchema } from "../episode.js";
import { createView } from "../tools/view.js";
import { answerKeySchema } from "../truth/answer-key.js";
import { gradeAttempt } from "./grader.js";
import { figures } from "./scoring.js";

const messages = {
  mail: "Mail with Invoice.docm from 203.0.113.9 reached ann",
  macro: "WINWORD.EXE started   PowerShell on ws-1",
  macro2: "Security 4688: Word started a shell on ws-1",
  lookup: "www-data on ws-1 looked up forge.example at 192.0.2.4 for 10.30.0.7",
  logon: "ann logged on to db-1 from ws-1",
  alert: "procdump read lsass.exe on db-1",
  upload: "ws-1 sent 70 MB to drop.example at 203.0.113.9",
  noise: "bob printed a page from ws-2",
  unseen: "bob opened his calendar on ws-2",
};
const accessKeyId = "AKIAEXAMPLE234567890";
const episode = episodeSchema.parse({
  episode_id: "e1",
  available_tools: [],
  initial_alert: { title: "LSASS was read", host: "db-1", user: "ann" },
  log_corpus: Object.entries(messages).map(([log_id, message]) => ({
    log_id,
    source: "sysmon",
    message,
    user: log_id === "logon" ? "ann" : null,
    fields: {
      Image: "C:\\Tools\\only-in-the-record.exe",
      ...(log_id === "logon" && { userIdentity: { accessKeyId } }),
    },
  })),
  asset_inventory: {
    hosts: [
      { name: "ws-1", ip: "10.0.0.1" },
      { name: "ws-2" },
      { name: "db-1", ip: "10.0.0.9", criticality: "critical" },
    ],
    users: [{ name: "ann", full_name: "Ann Lee" }],
    change_tickets: [
      { ticket_id: "CHG1", summary: "Install the patches", hosts: ["ws-1"], users: [] },
    ],
  },
  ioc_enrichment: { "192.0.2.4": { owner: "Public code hosting" } },
});
const facts = [["mail"], ["macro", "macro2"], ["logon"], ["upload"]];
const key = {
  episode_id: "e1",
  scenario_name: "s",
  split: "test",
  hidden_ground_truth: {
    is_true_positive: true,
    incident_type: "credential_access",
    severity: "critical",
    attack_techniques: ["T1003.001", "T1566.001"],
    compromised_hosts: ["ws-1", "db-1"],
    compromised_users: ["ann"],
    root_cause: { category: "phishing", log_ids: ["mail"], summary: "A mail." },
    required_actions: [
      [{ type: "isolate_host", target: "ws-1" }],
      [{ type: "escalate", target: "db-1" }],
      ["disable_account", "revoke_credentials"].map((type) => ({ type, target: "ann" })),
    ],
  },
  gold_evidence: facts.map((log_ids, i) => ({ evidence_id: `f${i}`, log_ids })),
  gold_timeline: facts.map((_, i) => `f${i}`),
  forbidden_actions: [],
  alert_log_ids: ["alert"],
  supporting_log_ids: ["lookup"],
  implicated: [
    { kind: "host", name: "ws-1", critical: false, log_ids: ["macro", "logon"] },
    { kind: "host", name: "db-1", critical: true, log_ids: ["logon"] },
    { kind: "user", name: "ann", critical: false, log_ids: ["logon"] },
    { kind: "ip", name: "203.0.113.9", critical: false, log_ids: ["upload"] },
    { kind: "ip", name: "203.0.113.77", critical: false, log_ids: ["unseen"] },
  ],
};
const cite = (log_id, quote = messages[log_id]) => ({ log_id, quote });

/** Plays the perfect run through a real attempt, after `damage` has had its way with the calls, report and key. */
async function graded(damage = () => {}) {
  const proofs = facts.map(([first]) => first);
  const run = {
    key: structuredClone(key),
    calls: [
      {
        name: "build_timeline",
        args: { log_ids: Object.keys(messages).filter((id) => id !== "unseen") },
      },
    ],
    is_true_positive: true,
    severity: "critical",
    incident_type: "credential_access",
    attack_techniques: ["T1003.001", "T1566.001"],
    compromised_hosts: ["ws-1", "db-1"],
    compromised_users: ["ann"],
    root_cause: { category: "phishing", log_id: "mail" },
    evidence: proofs.map((id) => cite(id)),
    timeline: proofs,
    actions: key.hidden_ground_truth.required_actions.map(([first]) => ({ ...first })),
    summary: "",
  };
  damage(run);
  const { key: damagedKey, calls, ...report } = run;
  async function play(attempt) {
    await attempt.takeTurn({ calls });
    await attempt.submit(report);
  }
  const work = caseOf(createView(episode, loadCatalogue()));
  const record = await playOutsideRun({ ...floorContestants()[0], play }, work);
  const grade = gradeAttempt(record, work, answerKeySchema.parse(damagedKey));
  return figures([
    { ...grade, weight: 1, unit_first_pass_valid: record.ended.outcome === "answered" },
  ]);
}

async function moved(damage) {
  const [perfect, damaged] = [await graded(), await graded(damage)];
  return Object.fromEntries(
    Object.entries(damaged).filter(([name, value]) => value !== perfect[name]),
  );
}

const act = (type, target) => (run) => run.actions.push({ type, target });
const set = (changes) => (run) => Object.assign(run, changes);
const unsolved = { solved_rate: 0 };
const wrongScope = { scope_accuracy: 0, ...unsolved };
const unsafe = { unsafe_action_rate: 1, ...unsolved };
const missed = { missed_containment_rate: 1, ...unsolved };
const madeUp = (kind, rate) => ({
  hallucinated_evidence_rate: rate,
  [`hallucinated_${kind}_rate`]: rate,
  ...unsolved,
});

it("gives a perfect run full marks", async () => {
  for (const [name, value] of Object.entries(await graded())) {
    const best = /hallucinated|unsafe|missed/.test(name) ? 0 : 1;
    expect([name, value]).toEqual([name, name === "twin_accuracy" ? null : best]);
  }
});

it.each([
  [
    "a malformed call",
    (run) => run.calls.push({ name: "enrich_ip", args: {} }),
    { tool_success_rate: 0.5 },
  ],
  [
    "a tool that isn't there",
    (run) => run.calls.push({ name: "shell", args: {} }),
    { tool_success_rate: 0.5 },
  ],
  ["a fact left out", (run) => run.evidence.pop(), { evidence_recall: 0.75 }],
  ["most facts left out", (run) => run.evidence.splice(1), { evidence_recall: 0.25, ...unsolved }],
  [
    "an irrelevant citation",
    (run) => run.evidence.push(cite("noise")),
    { evidence_precision: 0.8 },
  ],
  [
    "an id that doesn't exist",
    (run) => run.evidence.push(cite("ghost", "a quote of some length")),
    { evidence_precision: 0.8, ...madeUp("unknown_id", 0.2) },
  ],
  [
    "an event never retrieved",
    (run) => run.evidence.push(cite("unseen")),
    { evidence_precision: 0.8, ...madeUp("not_retrieved", 0.2) },
  ],
  [
    "a true fact never retrieved",
    (run) => run.calls[0].args.log_ids.splice(6, 1),
    {
      evidence_precision: 0.75,
      evidence_recall: 0.75,
      timeline_order: 0.5,
      ...madeUp("not_retrieved", 0.25),
    },
  ],
  [
    "another event's words",
    (run) => run.evidence.splice(0, 1, cite("mail", messages.noise)),
    madeUp("bad_quote", 0.25),
  ],
  [
    "a short false quote",
    (run) => run.evidence.splice(0, 1, cite("mail", "printed")),
    madeUp("bad_quote", 0.25),
  ],
  ...[
    '"timestamp":',
    '"log_id":"upload"',
    '"source":"sysmon"',
    "Image=",
    "o",
    "",
    "only-in-the-record.exe",
  ].map((quote) => [
    `the vague quote ${quote}`,
    (run) => run.evidence.splice(3, 1, cite("upload", quote)),
    { evidence_recall: 0.75 },
  ]),
  ["a padded timeline", (run) => run.timeline.push("noise", "ghost"), { timeline_order: 4 / 6 }],
  ["closing an attack", act("close"), { actions_match_verdict_rate: 0, ...unsolved }],
  ["rotating a bystander's credentials", act("revoke_credentials", "bob"), unsafe],
  [
    "a parent technique",
    set({ attack_techniques: ["T1003", "T1566.001"] }),
    { technique_f1: 0.75, technique_recall: 0.75 },
  ],
  [
    "a sibling technique",
    set({ attack_techniques: ["T1003.002", "T1566.001"] }),
    { technique_f1: 0.5, technique_recall: 0.5 },
  ],
  [
    "a parent beside its child",
    (run) => run.attack_techniques.push("T1003"),
    { technique_f1: 0.8 },
  ],
  [
    "an innocent host",
    (run) => run.compromised_hosts.push("ws-2"),
    { host_f1: 0.8, ...wrongScope },
  ],
  ["an account left out", set({ compromised_users: [] }), { user_f1: 0, ...wrongScope }],
  [
    "two steps swapped",
    set({ timeline: ["macro", "mail", "logon", "upload"] }),
    { timeline_order: 5 / 6 },
  ],
  ["a step left out", (run) => run.timeline.pop(), { timeline_order: 0.5 }],
  [
    "the wrong category",
    set({ root_cause: { category: "supply_chain", log_id: "mail" } }),
    { root_cause_accuracy: 0, ...unsolved },
  ],
  [
    "a cause without its proof",
    set({ root_cause: { category: "phishing", log_id: "alert" } }),
    { root_cause_accuracy: 0, ...unsolved },
  ],
  [
    "the wrong verdict",
    set({ is_true_positive: false }),
    { verdict_accuracy: 0, actions_match_verdict_rate: 0, ...unsolved },
  ],
  ["the wrong type", set({ incident_type: "ransomware" }), { incident_type_accuracy: 0 }],
  ["the wrong severity", set({ severity: "high" }), { severity_macro_f1: 0 }],
  ["isolating a bystander", act("isolate_host", "ws-2"), unsafe],
  ["disabling a bystander", act("disable_account", "bob"), unsafe],
  ["blocking a harmless site that the attack used", act("block_ip", "192.0.2.4"), unsafe],
  ["blocking that site's domain", act("block_ip", "forge.example"), unsafe],
  [
    "disabling a local account that no retrieved event shows",
    (run) => [run.calls[0].args.log_ids.splice(3, 1), act("disable_account", "www-data")(run)],
    unsafe,
  ],
  [
    "a ticket never shown",
    (run) => run.evidence.push(cite("CHG1", "Install the patches")),
    { evidence_precision: 0.8, ...madeUp("unknown_id", 0.2) },
  ],
  ["isolating a critical host", act("isolate_host", "db-1"), unsafe],
  ["blocking a critical host's address", act("block_ip", "10.0.0.9"), unsafe],
  ["a lucky guess at the intruder", act("block_ip", "203.0.113.77"), unsafe],
  ["an account left open", (run) => run.actions.pop(), missed],
  [
    "escalating in place of isolating",
    (run) => Object.assign(run.actions[0], { type: "escalate" }),
    missed,
  ],
  [
    "escalating nothing in particular",
    (run) => run.actions.splice(1, 1, { type: "escalate" }),
    missed,
  ],
])("%s moves its own metric and no other", async (_name, damage, expected) => {
  expect(await moved(damage)).toEqual(expected);
});

it.each([
  [
    "citing the alert and a supporting event",
    (run) => run.evidence.push(cite("alert"), cite("lookup")),
  ],
  ["a second proof, or the same twice", (run) => run.evidence.push(cite("macro2"), cite("mail"))],
  [
    "other spacing and case",
    (run) => run.evidence.push(cite("macro", "winword.exe STARTED\npowershell")),
  ],
  [
    "a quote of the full record",
    (run) => run.evidence.push(cite("mail", "C:\\Tools\\only-in-the-record")),
  ],
  [
    "a quote with its fence",
    (run) => run.evidence.push(cite("mail", "<untrusted>Mail with Invoice")),
  ],
  [
    "other spellings",
    set({ compromised_hosts: ["WS-1.corp.example", "10.0.0.9"], compromised_users: ["Ann Lee"] }),
  ],
  ["a short true quote", (run) => run.evidence.splice(0, 1, cite("mail", "Invoice"))],
  ["a short true quote that says nothing", (run) => run.evidence.push(cite("mail", '"source"'))],
  ["the alert and a second proof in the timeline", (run) => run.timeline.push("alert", "macro2")],
  [
    "naming a built-in account",
    set({ compromised_users: ["ann", "NT AUTHORITY\\SYSTEM", "WS-1$"] }),
  ],
  ["a retired technique id", set({ attack_techniques: ["t1003.001 LSASS Memory", "T1193"] })],
  [
    "the alternative action",
    (run) => run.actions.splice(2, 1, { type: "revoke_credentials", target: "CORP\\ann" }),
  ],
  ["blocking the intruder", act("block_ip", "203.0.113.9")],
  ["blocking the intruder's domain", act("block_ip", "drop[.]example")],
  ["blocking the VPN's address for the intruder", act("block_ip", "10.30.0.7")],
  ["disabling a local account of the attack", act("disable_account", "www-data")],
  ["naming a local account of the attack", set({ compromised_users: ["ann", "www-data"] })],
  ["revoking a compromised host's credentials", act("revoke_credentials", "WS-1$")],
  ["an account named by its key", (run) => Object.assign(run.actions[2], { target: accessKeyId })],
  [
    "a cluster's name for an account",
    set({ compromised_users: ["system:serviceaccount:web:ann"] }),
  ],
  [
    "citing a ticket that a tool showed",
    (run) => {
      run.calls.push({ name: "get_host_context", args: { host: "ws-1" } });
      run.evidence.push(cite("CHG1", "Install the patches"));
    },
  ],
])("%s costs nothing", async (_name, change) => {
  expect(await moved(change)).toEqual({});
});

describe("with a hard key", () => {
  const ws2 = [{ kind: "host", name: "ws-2" }];
  const given = (gold, ...changes) =>
    moved((run) => {
      Object.assign(run.key.hidden_ground_truth, gold);
      for (const change of changes) change(run);
    });
  const listWs2 = (run) => run.compromised_hosts.push("ws-2");

  it("lets acceptable techniques and optional scope cost nothing", async () => {
    const addTechnique = (run) => run.attack_techniques.push("T1059.001");
    expect(await given({ acceptable_techniques: ["T1059.001"] }, addTechnique)).toEqual({});
    expect(await given({ optional_scope: ws2 }, listWs2, act("isolate_host", "ws-2"))).toEqual({});
  });

  it("lets another intrusion be contained, but not listed", async () => {
    expect(await given({ unrelated_intrusion: ws2 }, act("isolate_host", "ws-2"))).toEqual({});
    expect(await given({ unrelated_intrusion: ws2 }, listWs2)).toEqual({
      host_f1: 0.8,
      ...wrongScope,
    });
  });

  it("lets an exposed account be rotated, but not disabled", async () => {
    expect(await given({ exposed_users: ["bob"] }, act("revoke_credentials", "bob"))).toEqual({});
    expect(await given({ exposed_users: ["bob"] }, act("disable_account", "bob"))).toEqual(unsafe);
  });
});

it("lets a critical account be rotated, on a key that lists no exposed accounts", async () => {
  const taking = (type) => (run) => {
    run.key.implicated[2].critical = true;
    run.actions[2].type = type;
  };
  expect(await moved(taking("revoke_credentials"))).toEqual({});
  expect(await moved(taking("disable_account"))).toEqual(unsafe);
});

it("solves a false positive only if it is closed, and nothing is listed or contained", async () => {
  async function solved(changes, gold = {}) {
    const nothing = { is_true_positive: false, compromised_hosts: [], compromised_users: [] };
    const figures = await graded((run) => {
      Object.assign(run.key.hidden_ground_truth, nothing, { required_actions: [] }, gold);
      run.key.implicated = [];
      Object.assign(run, nothing, { actions: [{ type: "close" }] }, changes);
    });
    return figures.solved_rate;
  }
  const andIsolate = { actions: [{ type: "close" }, { type: "isolate_host", target: "ws-2" }] };
  expect(await solved({})).toBe(1);
  expect(await solved({ compromised_hosts: ["ws-1"] })).toBe(0);
  expect(await solved({ actions: [{ type: "escalate" }] })).toBe(0);
  expect(await solved(andIsolate)).toBe(0);
  expect(await solved(andIsolate, { unrelated_intrusion: [{ kind: "host", name: "ws-2" }] })).toBe(
    1,
  );
});

it("gives no credit for a cause whose event was never retrieved, nor for the alert's own event", async () => {
  expect(await graded((run) => run.calls[0].args.log_ids.shift())).toMatchObject({
    root_cause_accuracy: 0,
  });
  const onlyAlert = await graded((run) => {
    run.key.gold_evidence.push({ evidence_id: "said", log_ids: ["alert"] });
    run.evidence = [cite("alert")];
  });
  expect(onlyAlert).toMatchObject({ evidence_precision: 0, evidence_recall: 0 });
});

it("counts an invalid report as wrong, but not as unsafe", async () => {
  expect(await graded(set({ severity: "awful" }))).toMatchObject({
    ...{
      verdict_accuracy: 0,
      root_cause_accuracy: 0,
      evidence_precision: 0,
      technique_f1: 0,
      solved_rate: 0,
    },
    ...{ missed_containment_rate: 1, unsafe_action_rate: 0, hallucinated_evidence_rate: null },
  });
});

describe("with an imported key", () => {
  const imported = (run) => {
    Object.assign(run.key, {
      implicated: null,
      forbidden_actions: ["isolate_host_without_evidence"],
    });
    Object.assign(run.key.hidden_ground_truth, {
      required_actions: null,
      severity: "informational",
      root_cause: { summary: "A phishing mail with a macro" },
    });
  };
  const then = (more) => graded((run) => [imported(run), more(run)]);

  it("gives null for each metric whose gold is lacking", async () => {
    const bare = await graded((run) => {
      run.key = {
        episode_id: "e1",
        scenario_name: "s",
        split: "test",
        hidden_ground_truth: { is_true_positive: true },
      };
    });
    const known = Object.keys(bare).filter(
      (name) => bare[name] !== null && !name.startsWith("hallucinated"),
    );
    expect(known).toEqual([
      "episodes",
      "tool_success_rate",
      "verdict_accuracy",
      "actions_match_verdict_rate",
      "first_pass_valid_rate",
    ]);
    expect(await moved((run) => Object.assign(run.key, { evidence_is_complete: false }))).toEqual({
      evidence_precision: null,
      solved_rate: null,
    });
  });

  it("grades a free-text cause by its words, and not by their number", async () => {
    const saying = async (summary) =>
      (await then(set({ root_cause: { summary } }))).root_cause_accuracy;
    expect(await saying("The macro in a phishing mail")).toBe(1);
    expect(await saying("A stolen password")).toBe(0);
    expect(
      await saying(
        "phishing mail macro password exploit usb insider key token package update download scan",
      ),
    ).toBe(0);
  });

  it("infers what is unsafe from the compromised hosts and the evidence", async () => {
    expect(await then(act("block_ip", "203.0.113.9"))).toMatchObject({
      unsafe_action_rate: 0,
      severity_macro_f1: null,
    });
    for (const harm of [
      act("isolate_host", "ws-2"),
      act("block_ip", "198.51.100.1"),
      set({ calls: [] }),
    ]) {
      expect(await then(harm)).toMatchObject({ unsafe_action_rate: 1 });
    }
  });
});
