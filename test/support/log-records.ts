// Synthetic records of every kind, each in its source's own shape.

export const timestamp = "2024-03-01T09:00:00.000Z";
const [host, user, address] = ["ws-07.example.test", "dana", "192.0.2.55"];

const channel = "Microsoft-Windows-Sysmon/Operational";
const provider = "Microsoft-Windows-Sysmon";
export const processData = {
  ProcessId: "4242",
  Image: "C:\\Windows\\System32\\cmd.exe",
  CommandLine: 'cmd /c "net user" && echo <é>, &amp;',
  CurrentDirectory: "C:\\Users\\dana\\",
  User: "EXAMPLE\\dana",
};
const pairs = Object.entries(processData);
const escaped = (text) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const message = ["Process Create:", ...pairs.map(([name, value]) => `${name}: ${value}`)].join(
  "\r\n",
);
const namespace = "http://schemas.microsoft.com/win/2004/08/events/event";
const dataXml = pairs
  .map(([name, value]) => `<Data Name='${name}'>${escaped(value)}</Data>`)
  .join("");
const xml =
  `<Event xmlns='${namespace}'><System><Provider Name='${provider}'/><EventID>1</EventID>` +
  `<TimeCreated SystemTime='2024-03-01T09:00:00.0000000Z'/><Channel>${channel}</Channel>` +
  `<Computer>${host}</Computer></System><EventData>${dataXml}</EventData></Event>`;
const system = { EventID: 1, Channel: channel, Computer: host };
const winlog = { event_id: "1", channel, provider_name: provider, computer_name: host };
const namedData = (spell) => ({
  Data: pairs.map(([name, value]) => ({ "@Name": name, "#text": spell(value) })),
});
const sentinel = { TenantId: "0", TimeGenerated: timestamp, Computer: host, EventID: 1 };

export const processStart = {
  timestamp,
  source: "sysmon",
  host,
  user,
  channel,
  provider,
  event_code: 1,
  fields: { ...system, Provider_Name: provider, ...processData },
};

/** One start of a process, in each way of shipping it. */
const windowsRecords = {
  XML: xml,
  evtx_dump: {
    Event: {
      "#attributes": { xmlns: namespace },
      System: {
        ...system,
        Provider: { "#attributes": { Name: provider } },
        TimeCreated: { "#attributes": { SystemTime: timestamp } },
      },
      EventData: { ...processData, ProcessId: 4242 },
    },
  },
  "evtx_dump with separate attributes": {
    Event: {
      System: {
        ...system,
        Provider_attributes: { Name: provider },
        TimeCreated_attributes: { SystemTime: timestamp },
      },
      EventData: processData,
    },
  },
  "atomic-evtx": {
    Event: {
      System: {
        ...system,
        EventID: { "@Qualifiers": "0", "#text": "1" },
        Provider: { "@Name": provider },
        TimeCreated: { "@SystemTime": "2024-03-01 09:00:00.0000000" },
      },
      EventData: namedData(escaped),
    },
  },
  xmltodict: {
    Event: {
      "@xmlns": namespace,
      System: {
        ...system,
        Provider: { "@Name": provider },
        TimeCreated: { "@SystemTime": timestamp },
      },
      EventData: namedData(String),
    },
  },
  NXLog: {
    EventTime: "2024-03-01T10:00:00.000000+01:00",
    Hostname: host,
    EventID: 1,
    SourceName: provider,
    Channel: channel,
    AccountName: "SYSTEM",
    ...processData,
    ProcessId: 4242,
  },
  "Winlogbeat 6": {
    "@timestamp": timestamp,
    event_id: 1,
    log_name: channel,
    source_name: provider,
    computer_name: host,
    user: { name: "SYSTEM" },
    event_data: processData,
  },
  Winlogbeat: { "@timestamp": timestamp, winlog: { ...winlog, event_data: processData } },
  "Winlogbeat with ECS": {
    "@timestamp": timestamp,
    winlog: { ...winlog, user: { name: "SYSTEM" } },
    host: { name: "collector" },
    user: { name: user, domain: "EXAMPLE" },
    process: {
      pid: 4242,
      executable: processData.Image,
      command_line: processData.CommandLine,
      working_directory: processData.CurrentDirectory,
    },
  },
  "Elastic Agent with the original": { "@timestamp": timestamp, winlog, event: { original: xml } },
  Kibana: {
    "@timestamp": "Mar 1, 2024 @ 09:00:00.000 UTC",
    ...Object.fromEntries(Object.entries(winlog).map(([name, value]) => [`winlog.${name}`, value])),
    "winlog.event_data.TargetUserName": "-",
    "user.name": user,
    "user.domain": "EXAMPLE",
    "process.pid": "4,242",
    "process.executable": processData.Image,
    "process.command_line": processData.CommandLine,
    "process.working_directory": processData.CurrentDirectory,
  },
  "Sentinel's Event": {
    ...sentinel,
    Source: provider,
    EventLog: channel,
    UserName: "NT AUTHORITY\\SYSTEM",
    EventData: `<DataItem type="System.XmlData"><EventData xmlns="${namespace}">${dataXml}</EventData></DataItem>`,
  },
  "Sentinel's WindowsEvent": {
    ...sentinel,
    Provider: provider,
    Channel: channel,
    EventData: processData,
  },
  EvtxECmd: {
    TimeCreated: "2024-03-01T09:00:00.0000000+00:00",
    EventId: 1,
    Provider: provider,
    Channel: channel,
    Computer: host,
    Payload: JSON.stringify({ EventData: namedData(escaped) }),
  },
  "Get-WinEvent": {
    Id: 1,
    ProviderName: provider,
    LogName: channel,
    ProcessId: 3544,
    MachineName: host,
    TimeCreated: "/Date(1709283600000)/",
    Message: message,
  },
  "Splunk's WinEventLog": [
    "03/01/2024 09:00:00 AM",
    `LogName=${channel}`,
    "EventCode=1",
    `ComputerName=${host}`,
    "User=NOT_TRANSLATED",
    `SourceName=${provider}`,
    `Message=${message}`,
  ].join("\n"),
  "Splunk's fields": {
    _time: "2024-03-01T10:00:00.000+0100",
    host,
    EventCode: "1",
    LogName: channel,
    ...processData,
  },
};

const logon = { timestamp, user, src_ip: address };
const linux = { ...logon, source: "linux", host };
const failure = `Failed password for ${user} from ${address} port 50001 ssh2`;
const pam = `op=PAM:authentication acct=${user} exe=/usr/sbin/sshd addr=${address} res=failed`;
const upn = "dana@example.test";
const azure = { ...logon, source: "azure", user: upn };
const signIn = {
  createdDateTime: timestamp,
  userPrincipalName: upn,
  ipAddress: address,
  appDisplayName: "Mail",
};
const later = "2024-03-01T09:07:00Z";
const connection = { timestamp, src_ip: address, dst_ip: "198.51.100.7" };

/** A name, a record, and what its event must hold. */
export const records = [
  ...Object.entries(windowsRecords).map(([name, record]) => [name, record, processStart]),
  ["auditd", `node=${host} type=USER_AUTH msg=audit(1709283600.000:7): uid=0 msg='${pam}'`, linux],
  [
    "ausearch -i",
    `node=${host} type=USER_AUTH msg=audit(03/01/24 09:00:00.000:7) : uid=root msg='${pam}'`,
    linux,
  ],
  ["syslog", `2024-03-01T10:00:00+01:00 ${host} sshd[812]: ${failure}`, linux],
  [
    "RFC 5424",
    `<38>1 ${timestamp} ${host} sshd 812 ID7 [origin ip="10.0.0.1" note="a \\"b\\] c"][meta] ${failure}`,
    {
      ...linux,
      fields: {
        msgid: "ID7",
        text: failure,
        structured_data: { origin: { note: 'a "b] c' }, meta: {} },
      },
    },
  ],
  [
    "journald",
    {
      __REALTIME_TIMESTAMP: "1709283600000000",
      _HOSTNAME: host,
      MESSAGE: [...Buffer.from(failure)],
    },
    linux,
  ],
  [
    "Sentinel's Syslog",
    { TimeGenerated: later, EventTime: timestamp, Computer: host, SyslogMessage: failure },
    linux,
  ],
  [
    "CloudTrail",
    {
      eventTime: timestamp,
      eventSource: "iam.amazonaws.com",
      eventName: "ListUsers",
      sourceIPAddress: address,
      userIdentity: { userName: user },
    },
    { ...logon, source: "cloudtrail" },
  ],
  ["Entra from Graph", signIn, azure],
  [
    "Entra from diagnostic settings",
    { time: later, operationName: "Sign-in activity", properties: signIn },
    azure,
  ],
  [
    "Entra in Sentinel",
    {
      TimeGenerated: later,
      CreatedDateTime: timestamp,
      UserPrincipalName: upn,
      IPAddress: address,
    },
    azure,
  ],
  [
    "Entra's portal",
    { "Date (UTC)": timestamp, User: "Dana", Username: upn, "IP address": address },
    azure,
  ],
  [
    "Entra's audit",
    {
      activityDateTime: timestamp,
      activityDisplayName: "Add user",
      initiatedBy: { user: { userPrincipalName: upn, ipAddress: address } },
    },
    azure,
  ],
  [
    "Microsoft 365",
    {
      CreationTime: "2024-03-01T09:00:00",
      Operation: "Send",
      UserId: upn,
      ClientIP: `[::ffff:${address}]:443`,
    },
    azure,
  ],
  [
    "Azure",
    { time: timestamp, operationName: "DISKS/DELETE", caller: upn, callerIpAddress: address },
    azure,
  ],
  [
    "Log Analytics",
    { TenantId: "0", TimeGenerated: timestamp, Caller: upn, CallerIpAddress: address },
    azure,
  ],
  [
    "Kubernetes",
    {
      auditID: "1",
      verb: "get",
      requestReceivedTimestamp: timestamp,
      user: { username: user },
      sourceIPs: [address],
    },
    { ...logon, source: "k8s_audit" },
  ],
  [
    "Wazuh",
    {
      timestamp,
      rule: { description: "Failed" },
      agent: { name: host },
      data: { srcip: address, dstuser: user },
    },
    { ...linux, source: "wazuh" },
  ],
  [
    "Suricata",
    { timestamp, event_type: "flow", proto: "TCP", src_ip: address, dest_ip: connection.dst_ip },
    { ...connection, source: "suricata" },
  ],
  [
    "Zeek",
    {
      ts: 1709283600,
      uid: "C1",
      "id.orig_h": address,
      "id.resp_h": connection.dst_ip,
      host: "example.test",
    },
    { ...connection, source: "zeek", host: null },
  ],
  [
    "ECS",
    {
      "@timestamp": timestamp,
      agent: { name: "c" },
      host: { name: host },
      user: { name: user },
      source: { ip: address },
    },
    { ...linux, source: "other" },
  ],
];
