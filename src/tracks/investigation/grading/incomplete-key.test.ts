import { expect, it } from "vitest";
import { loadCatalogue } from "../../../attack/catalogue.js";
import { episodeSchema } from "../episode.js";
import { createView } from "../tools/view.js";
import { answerKeySchema } from "../truth/answer-key.js";
import { gradeAttempt } from "./grader.js";

const tool = "C:\\Tools\\dump.exe";
const svchost = "C:\\Windows\\System32\\svchost.exe";
const events = {
  alert: [
    "windows",
    { EventID: 4688, NewProcessId: "0x10", ProcessId: "0x8", NewProcessName: tool },
  ],
  alertCopy: ["sysmon", { EventID: 1, ProcessId: 16, ParentProcessId: 8, Image: tool }],
  library: ["sysmon", { EventID: 7, ProcessId: 16, Image: tool }],
  folder: ["sysmon", { EventID: 11, ProcessId: 16, Image: tool }],
  service: ["windows", { EventID: 7045, ServiceName: "Dump agent", ImagePath: tool }],
  serviceCopy: ["windows", { EventID: 4697, ServiceName: "dump", ServiceFileName: tool }],
  setting: ["sysmon", { EventID: 13, ProcessId: 99, Image: svchost }],
  file: ["sysmon", { EventID: 11, ProcessId: 16, Image: tool }],
  otherFile: ["sysmon", { EventID: 11, ProcessId: 16, Image: tool }],
  child: ["sysmon", { EventID: 1, ProcessId: 20, ParentProcessId: 16, Image: "C:\\zip.exe" }],
  childRead: ["windows", { EventID: 4663, ProcessId: "0x14" }],
  sibling: ["sysmon", { EventID: 1, ProcessId: 24, ParentProcessId: 8, Image: "C:\\notes.exe" }],
  sharedProcess: ["sysmon", { EventID: 11, ProcessId: 99, Image: svchost }],
  reusedId: ["sysmon", { EventID: 1, ProcessId: 20, ParentProcessId: 8, Image: "C:\\mail.exe" }],
  afterReuse: ["sysmon", { EventID: 11, ProcessId: 20 }],
};
const log_corpus = Object.entries(events).map(([log_id, [source, fields]], second) => ({
  ...{ log_id, source, fields, host: "dc-1", message: `the ${log_id}` },
  timestamp: new Date(second * 1000).toISOString(),
}));
const episode = episodeSchema.parse({
  ...{ episode_id: "e", available_tools: [], initial_alert: { title: "Dump" } },
  ...{ log_corpus, asset_inventory: {}, ioc_enrichment: {} },
});
const listed = ["alertCopy", "folder", "service", "serviceCopy", "setting"];
const key = answerKeySchema.parse({
  ...{ episode_id: "e", scenario_name: "s", split: "test" },
  hidden_ground_truth: { is_true_positive: true, attack_techniques: ["T1003.003"] },
  gold_evidence: listed.map((id) => ({ evidence_id: id, log_ids: [id] })),
  gold_timeline: listed,
  evidence_is_complete: false,
  alert_log_ids: ["alert"],
});

function graded(ids, report = {}, version = undefined) {
  const result = { columns: ["log_id"], rows: Object.keys(events).map((id) => [id]) };
  const evidence = ids.map((log_id) => ({ log_id, quote: `the ${log_id}` }));
  const answer = { is_true_positive: true, evidence, timeline: ids, actions: [], ...report };
  const record = {
    turns: [{ calls: [{ name: "build_timeline", status: "ok", result }] }],
    ended: { answer },
  };
  return gradeAttempt(record, { view: createView(episode, loadCatalogue()) }, key, version);
}

it.each([
  ["the facts, without the copies", ["folder", "service", "setting"], 1],
  ["the alert's copy", ["alertCopy"], 0],
  ["both records of one service", ["service", "serviceCopy"], 1 / 3],
  ["a file that the alerted process wrote", ["file"], 1 / 3],
  ["two such files", ["file", "otherFile"], 1 / 3],
  ["its child, and what that did", ["child", "childRead"], 2 / 3],
  ["more steps than the key has facts", ["folder", "service", "file", "child", "childRead"], 1],
  ["a library that it loaded", ["library"], 0],
  ["other processes", ["sibling", "sharedProcess", "reusedId", "afterReuse"], 0],
])("gives recall for %s", (_name, ids, recall) => {
  expect(graded(ids).evidence_recall).toBe(recall);
});

it("counts the copies as facts only in version 1", () => {
  expect(graded(["folder", "service", "setting", "file"], {}, 1).evidence_recall).toBe(3 / 5);
});

it("doesn't judge extra techniques, or a timeline's gaps and extras", () => {
  const grade = graded(["folder", "child", "setting"], {
    attack_techniques: ["T1003.003", "T1059.003"],
  });
  expect(grade).toMatchObject({
    technique_f1: null,
    technique_recall: 1,
    timeline_order: 1,
    solved: null,
  });
  expect(graded(["setting", "folder"]).timeline_order).toBe(0);
});
