import { jsonRecord } from "./json-record.js";

export const wazuh = jsonRecord({
  name: "wazuh",
  source: "wazuh",
  marks: [
    ["rule.description", "agent"],
    ["agent.id", "manager.name", "full_log"],
  ],
  time: ["timestamp"],
  // Wazuh's agent runs on the host that it reports on.
  host: ["agent.name"],
  user: [
    "data.dstuser",
    "data.srcuser",
    "data.win.eventdata.user",
    "data.win.eventdata.targetUserName",
    "data.win.eventdata.subjectUserName",
  ],
  sourceAddress: ["data.srcip", "data.win.eventdata.sourceIp", "data.win.eventdata.ipAddress"],
  destinationAddress: ["data.dstip", "data.win.eventdata.destinationIp"],
  heading: ["rule.description"],
  details: ["full_log", "data"],
});
