import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { readFiles } from "./support/flow-files.js";
import {
  client,
  expectFlows,
  firstObject,
  indented,
  jsonLines,
  linesOf,
  nine,
  request,
  server,
  session,
} from "./support/vendor-flows.js";

describe("Elastic ECS", () => {
  const document = firstObject("ecs.ndjson");
  const dotted = Object.fromEntries(
    Object.entries(document).flatMap(([key, value]) =>
      typeof value === "object"
        ? Object.entries(value).map(([inner, leaf]) => [`${key}.${inner}`, leaf])
        : [[key, value]],
    ),
  );
  const fields = Object.fromEntries(Object.entries(dotted).map(([key, value]) => [key, [value]]));
  const hit = { _index: "logs", _source: document };
  const response = (item) => ({
    took: 3,
    _shards: { total: 1 },
    hits: { total: { value: 1 }, hits: [item] },
  });

  it("reads documents, hits and whole responses", () =>
    expectFlows(
      "ecs",
      {
        dotted: jsonLines(dotted),
        array: indented([document]),
        hits: jsonLines(hit),
        "one-hit": indented({ ...hit, fields }),
        response: JSON.stringify(response(hit)),
        "response-of-fields": indented(response({ _index: "logs", fields })),
        csv: linesOf(Object.keys(dotted), Object.values(dotted)),
      },
      [session],
    ));

  it("reads Kibana's formatted values, and says what they lost", async () => {
    const kibana = linesOf(
      '"@timestamp","source.ip","source.port","destination.ip","destination.port","network.transport","source.bytes","destination.bytes","source.packets","event.duration"',
      `"Mar 1, 2024 @ 10:00:00.000","${client}","50,001","${server}",443,tcp,360B,"2.2KB","-","2000.0"`,
      `"Mar 1, 2024 @ 10:01:00.000","${client}","50,002","${server}",443,tcp,"1,360",0,5,"2,000,000,000"`,
    );
    const flows = [
      { ...session, bytes_in: 2253, pkts_out: null, pkts_in: null },
      { bytes_out: 1360, duration_us: 2e6 },
    ];
    const { warnings } = await expectFlows("ecs", { kibana }, flows, { timezone: "Europe/Prague" });
    expect(warnings).toMatch(/browser's zone.*rounded byte counts/s);
  });

  it("keeps Packetbeat's last report of a flow, and skips what is no flow", () => {
    const event = {
      dataset: "flow",
      start: "2024-03-01T09:00:00Z",
      end: "2024-03-01T09:00:02Z",
      category: ["network"],
    };
    const last = {
      ...document,
      "@timestamp": "2024-03-01T09:00:40Z",
      event,
      flow: { id: "EAT", final: true },
    };
    const early = {
      ...last,
      source: { ...last.source, bytes: 60 },
      flow: { id: "EAT", final: false },
    };
    const others = [
      { dataset: "zeek.x509" },
      { dataset: "network_traffic.dns" },
      { kind: "alert" },
      { category: ["iam"] },
    ];
    const log = jsonLines(early, ...others.map((other) => ({ ...document, event: other })), last);
    return expectFlows("ecs", { log }, [session]);
  });

  it("pairs NetFlow's directions, whose total is that of one", () => {
    const half = (source, destination, flags) => ({
      source,
      destination: { ip: destination.ip, port: destination.port },
      network: { iana_number: "6", bytes: source.bytes, packets: source.packets },
      netflow: { tcp_control_bits: flags },
      event: { start: "2024-03-01T09:00:00Z", duration: 2e9 },
    });
    const log = jsonLines(
      half(document.destination, document.source, 18),
      half(document.source, document.destination, 27),
    );
    return expectFlows("ecs", { log }, [{ ...session, tcp_flags: "FSPA" }]);
  });

  it("leaves source_ip to the canonical layout", () =>
    expectFlows(
      "canonical",
      { own: linesOf("source_ip,destination_ip,timestamp", [client, server, nine]) },
      [{}],
    ));
});

describe("Splunk CIM", () => {
  const result = {
    _time: "2024-03-01 09:00:00.000 UTC",
    src: client,
    src_port: "50001",
    dest: server,
    dest_port: "443",
    transport: "tcp",
    bytes: "2568",
    bytes_out: "360",
    bytes_in: "2208",
    packets_out: "5",
    packets_in: "4",
    duration: "2",
    tcp_flag: "SYN ACK",
  };
  const ofDataModel = Object.keys(result).map((name) =>
    name === "_time" ? name : `All_Traffic.${name}`,
  );

  it("reads its exports, without the previews", async () => {
    const files = {
      export: jsonLines(
        { preview: true, result },
        { preview: false, result },
        { preview: false, lastrow: true },
      ),
      results: JSON.stringify({
        preview: false,
        init_offset: 0,
        messages: [],
        results: [{ ...result, src: [client] }],
      }),
      tstats: linesOf(ofDataModel, [nine, ...Object.values(result).slice(1)]),
    };
    const { warnings } = await expectFlows("splunk-cim", files, [{ ...session, tcp_flags: "SA" }]);
    expect(warnings).toMatch(/_time was taken.*bytes_out was taken/s);
  });
});

describe("Azure", () => {
  const tuple = (seconds, rest) => `${nine + seconds},${client},${server},50001,443,${rest}`;
  const nsg = (flowTuples, { mac = "00005E005301", Version = 2 } = {}) => ({
    category: "NetworkSecurityGroupFlowEvent",
    properties: { Version, flows: [{ rule: "out", flows: [{ mac, flowTuples }] }] },
  });
  const [begins, goesOn, ends] = [
    tuple(0, "T,O,A,B,,,,"),
    tuple(1, "T,O,A,C,2,100,1,208"),
    tuple(2, "T,O,A,E,3,260,3,2000"),
  ];
  const uncounted = { ...request, bytes_out: null, pkts_out: null, duration_us: null };

  it("adds up the tuples of a flow, in NSG and VNet logs", () => {
    const flowTuples = ["O,B,NX,0,0,0,0", "O,C,NX,2,100,1,208", "O,E,NX,3,260,3,2000"].map(
      (rest, seconds) => `${(nine + seconds) * 1000},${client},${server},50001,443,6,${rest}`,
    );
    const vnet = {
      category: "FlowLogFlowEvent",
      flowRecords: { flows: [{ aclID: "a", flowGroups: [{ flowTuples }] }] },
    };
    const inbound = [begins, goesOn, ends].map((text) => text.replace(",O,", ",I,"));
    const files = {
      nsg: indented({ records: [nsg([begins]), nsg([goesOn, ends])] }),
      lines: jsonLines(nsg([begins, goesOn]), nsg([ends])),
      vnet: JSON.stringify({ records: [vnet] }),
      "both-ends": jsonLines(nsg([begins, goesOn, ends]), nsg(inbound, { mac: "00005E005302" })),
    };
    return expectFlows("azure", files, [session]);
  });

  it("follows a flow into the next hour's file, and starts anew at each beginning", async () => {
    const again = tuple(3, "T,O,D,B,,,,");
    const { rows } = await readFiles({
      "09.json": jsonLines(nsg([begins, goesOn])),
      "10.json": jsonLines(nsg([ends, again])),
    });
    expect(rows).toMatchObject([session, { ...uncounted, start_us: (nine + 3) * 1e6 }]);
  });

  it("reads version 1, which counts nothing", async () => {
    const old = JSON.stringify({ records: [nsg([tuple(0, "T,O,A")], { Version: 1 })] });
    expect((await expectFlows("azure", { old }, [uncounted])).warnings).toContain("version 1");
  });

  it("rejects a short tuple", async () => {
    const { rejects } = await readFiles({ log: jsonLines(nsg([begins, tuple(2, "T,O,A,E,5")])) });
    expect(rejects).toMatchObject([{ reason: expect.stringContaining("10 cells") }]);
  });

  it("warns that a storage account's hours are read as networks of their own", async () => {
    const path = (hour) => `y=2024/m=03/d=01/h=${hour}/m=00/macAddress=00005E005301/PT1H.json`;
    const { warnings } = await readFiles({
      [path("09")]: jsonLines(nsg([begins])),
      [path("10")]: jsonLines(nsg([ends])),
    });
    expect(warnings).toContain("--one-capture");
  });
});

describe("Google Cloud", () => {
  const { jsonPayload } = firstObject("gcp-vpc.ndjson");
  const entry = (changes) => ({ jsonPayload: { ...jsonPayload, ...changes } });
  const connection = {
    src_ip: server,
    src_port: 443,
    dest_ip: client,
    dest_port: 50001,
    protocol: 6,
  };
  const reply = { connection, bytes_sent: "2208", packets_sent: "4" };
  const middle = "2024-03-01T09:00:01Z";

  it("makes one flow of both directions, both reporters and every interval", () =>
    expectFlows(
      "gcp-vpc",
      {
        "one-end": indented([entry({ ...reply, reporter: "DEST" }), entry({})]),
        "both-ends": jsonLines(
          entry({}),
          entry({ reporter: "DEST" }),
          entry(reply),
          entry({ ...reply, reporter: "DEST" }),
        ),
        intervals: jsonLines(
          entry({ start_time: middle, bytes_sent: "300", packets_sent: "4" }),
          entry({ end_time: middle, bytes_sent: "60", packets_sent: "1" }),
          entry({ reporter: "DEST", bytes_sent: "100" }),
          entry(reply),
          { jsonPayload: { connection, disposition: "ALLOWED" } },
        ),
      },
      [session],
    ));

  it("keeps what only the other end saw later", () => {
    const later = {
      reporter: "DEST",
      start_time: "2024-03-01T09:10:00Z",
      end_time: "2024-03-01T09:10:00Z",
      bytes_sent: "9",
    };
    return expectFlows("gcp-vpc", { log: jsonLines(entry({}), entry(later)) }, [
      request,
      { bytes_out: 9 },
    ]);
  });
});

describe("AWS through CloudWatch", () => {
  const record = (eni, rest) => `2 111122223333 ${eni} ${rest} ${nine} ${nine + 2} ACCEPT OK`;
  const directions = [
    `${client} ${server} 50001 443 6 5 360`,
    `${server} ${client} 443 50001 6 4 2208`,
  ];
  const messages = [
    ...directions.map((rest) => record("eni-0a", rest)),
    `2 111122223333 eni-0a - - - - - - - 1 2 - NODATA`,
  ];
  const events = messages.map((message) => ({ timestamp: nine * 1000, message }));
  const batch = (logEvents, messageType = "DATA_MESSAGE") =>
    JSON.stringify({ messageType, logEvents });

  it("reads its exports and a subscription", () => {
    const control = batch([{ message: "CWL CONTROL MESSAGE" }], "CONTROL_MESSAGE");
    const files = {
      subscription: Buffer.concat(
        [control, batch(events.slice(0, 1)), batch(events.slice(1))].map((text) => gzipSync(text)),
      ),
      command: indented({ events, searchedLogStreams: [] }),
      lines: jsonLines(...events),
      insights: linesOf(
        "@timestamp,@message,@logStream",
        ...messages.map((text) => `2024-03-01 09:00:00.000,${text},eni-0a-all`),
      ),
      "insights-json": indented(messages.map((text) => ({ "@message": text }))),
      query: indented({
        results: messages.map((value) => [{ field: "@message", value }]),
        status: "Complete",
      }),
      s3: linesOf(...messages.map((text) => `2024-03-01T09:00:00.000Z ${text}`)),
      tail: linesOf(...messages.map((text) => `2024-03-01T09:00:00+00:00 eni-0a-all ${text}`)),
      "both-ends": linesOf(...messages, ...directions.map((rest) => record("eni-0b", rest))),
    };
    return expectFlows("aws-vpc", files, [session]);
  });

  it("refuses a custom format, whose fields have no names", async () => {
    const log = linesOf("timestamp,message", `1,eni-0a ${server} ${client} 6 ACCEPT`);
    await expect(readFiles({ log })).rejects.toThrow("custom format");
  });
});
