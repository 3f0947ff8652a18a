import { beforeEach, describe, expect, it } from "vitest";
import { Random } from "../../../../support/random.js";
import { buildCompany } from "../company.js";
import { Recorder } from "../recorder.js";
import * as act from "./index.js";

const company = buildCompany(new Random("activities"));
const [admin] = company.admins;
const [server] = company.windowsServers;

describe("activities", () => {
  let log = new Recorder(company, new Random(1), company.day);
  const events = () => log.entries.map((entry) => entry.event);
  const fieldsOf = (id) => events().find((event) => event.fields.EventID === id).fields;

  beforeEach(() => {
    log = new Recorder(company, new Random(1), company.day);
  });

  it("ties a logon to its connection, and what follows to its session", () => {
    const session = act.logOn(log, {
      user: admin,
      from: act.desktop(log, admin),
      to: server,
      via: "smb",
    });
    const service = act.installService(log, session, "Updater", "cmd.exe /c hostname");
    act.createTask(log, session, "Nightly", "cmd.exe");
    act.clearSecurityLog(log, session);
    act.loadLibrary(log, service, "C:\\Temp\\a.dll");
    act.deleteFile(log, service, "C:\\Temp\\a.dll");
    expect(fieldsOf(4624).IpPort).toBe(fieldsOf(3).SourcePort);
    for (const id of [4697, 4698, 1102])
      expect(fieldsOf(id).SubjectLogonId).toBe(fieldsOf(4624).TargetLogonId);
    for (const id of [7, 23]) expect(fieldsOf(id).ProcessGuid).toBe(fieldsOf(1).ProcessGuid);
    expect(fieldsOf(1)).toMatchObject({
      User: "NT AUTHORITY\\SYSTEM",
      ParentImage: "C:\\Windows\\System32\\services.exe",
    });
  });

  it("logs a change to an account on the domain controller", () => {
    act.changeAccount(log, admin, "svc_erp", "password_reset");
    expect(events()).toMatchObject([
      {
        host: company.domainController.name,
        user: admin.name,
        fields: { EventID: 4724, TargetUserName: "svc_erp" },
      },
    ]);
  });

  it("refuses a protocol that the host doesn't speak", () => {
    expect(() =>
      act.logOn(log, { user: admin, from: admin.workstation, to: server, via: "ssh" }),
    ).toThrow(/takes no ssh logon/);
  });

  it("shows a cloud service the office's address, and the new key in later calls", () => {
    const [owner] = company.cloudAccounts;
    const key = act.createAccessKey(log, { user: admin, from: admin.workstation }, owner);
    act.getObject(log, { user: owner, from: admin.home, key }, "bucket", "file");
    const [created, used] = events().filter((event) => event.source === "cloudtrail");
    expect([created.src_ip, used.src_ip]).toEqual([company.office.ip, admin.home.ip]);
    expect(created.message).toContain(used.fields.userIdentity.accessKeyId);
    expect(
      events().some(
        (event) => event.host === admin.workstation.name && event.dst_ip === company.awsApi.ip,
      ),
    ).toBe(true);
  });

  it("shows a command in a pod to the cluster's API and to the node", () => {
    const caller = { user: admin, from: admin.workstation };
    const pod = act.createPod(log, caller, {
      namespace: "media",
      name: "debug",
      node: company.nodes[0],
      image: "busybox",
      privileged: true,
    });
    act.execInPod(log, caller, pod, "ls /host");
    expect(events().map((event) => event.fields.requestURI ?? event.host)).toEqual([
      "/api/v1/namespaces/media/pods",
      pod.node.name,
      "/api/v1/namespaces/media/pods/debug/exec?command=ls&command=%2Fhost",
      pod.node.name,
    ]);
  });
});
