import { expect, it } from "vitest";
import { scrubbed } from "./scrub.js";

it.each([
  ["C:\\AtomicRedTeam\\atomics\\T1003.001\\x.dmp", "C:\\Toolkit\\samples\\item\\x.dmp"],
  ["ntds_T1003 t1059_001.ps1 RunT1047Now", "ntds_item item.ps1 RunitemNow"],
  ["PurpleSharp.exe on MORDORDC", "Helper.exe on HARBORDC"],
  ["RuleName: technique_id=T1059,technique_name=Command-Line Interface\r\nx", "RuleName: \r\nx"],
])("scrubs %s", (text, clean) => {
  expect(scrubbed(text)).toBe(clean);
});

it.each(["20201018T1950 2020-10-18T1950", "port1433 \t1416", "mimikatz.exe PsExec"])(
  "keeps %s",
  (text) => {
    expect(scrubbed(text)).toBe(text);
  },
);

it("reaches keys, lists, detectors' tags and encoded commands", () => {
  const encoded = (text) => `-enc ${Buffer.from(text, "utf16le").toString("base64")}`;
  const record = {
    T1003: [encoded("Write-Host T1003.001")],
    rule: { level: 3, mitre: { technique: ["LSASS"] } },
  };
  expect(scrubbed(record)).toEqual({ item: [encoded("Write-Host item")], rule: { level: 3 } });
});
