import { isObject, type Json } from "../../../../support/json.js";

// Emulated attacks name their technique and their tool in paths, arguments and rule names, which would hand over the
// answer. The stand-ins are dull words, so that they don't mark the attack's events either. Tools that real intruders
// use, such as PsExec and Mimikatz, are evidence and keep their names.
const standIns: [RegExp, string][] = [
  [/technique_(id|name)=[^,\r\n]*,?/gi, ""],
  // Not the T of 20201018T1950.
  [/(?:(?<!\d{6}|-\d\d)T|(?<![A-Za-z\d])t)1\d{3}(?:[._-]0\d\d)?(?!\d)/g, "item"],
  [
    /atomic[ _-]?red[ _-]?team|stratus[ _-]?red[ _-]?team|attack[ _-]?range|infection[ _-]?monkey/gi,
    "toolkit",
  ],
  [
    /purple[ _-]?sharp|apt[ _-]?simulator|caldera|sandcat|attackiq|safebreach|cloudgoat|simuland/gi,
    "helper",
  ],
  [/red[ _-]?canary(co)?|(?<![a-z])otrf(?![a-z])/gi, "vendor"],
  [/atomic/gi, "sample"],
  [/mordor/gi, "harbor"],
];
const anyName = new RegExp(standIns.map(([pattern]) => pattern.source).join("|"), "i");
// Not `{24,}`, with which a run of millions overflows the stack.
const base64 = /[A-Za-z\d+/]{24}[A-Za-z\d+/]*={0,2}/g;
/** Where detectors, such as Wazuh and Suricata, tag an event with ATT&CK. */
const taggingKey = /mitre|^(attack_)?(technique|tactic)s?(_?(id|name)s?)?$/i;

/** A record without technique ids and test tools' names, in keys, values or Base64. */
export function scrubbed(value: Json): Json {
  if (typeof value === "string") return scrubText(value.replace(base64, scrubBase64));
  if (Array.isArray(value)) return value.map(scrubbed);
  if (!isObject(value)) return value;
  const kept = Object.entries(value).filter(([key]) => !taggingKey.test(key));
  return Object.fromEntries(kept.map(([key, inner]) => [scrubText(key), scrubbed(inner)]));
}

function scrubText(text: string): string {
  if (!anyName.test(text)) return text;
  return standIns.reduce(
    (result, [pattern, word]) => result.replace(pattern, (name) => inCaseOf(name, word)),
    text,
  );
}

function inCaseOf(name: string, word: string): string {
  if (/^[A-Z]{2}[^a-z]*$/.test(name)) return word.toUpperCase();
  return /^[A-Z][a-z]/.test(name) ? word.replace(/^./, (first) => first.toUpperCase()) : word;
}

/** PowerShell's encoded commands are UTF-16. */
function scrubBase64(encoded: string): string {
  const bytes = Buffer.from(encoded, "base64");
  const encoding = bytes[1] === 0 ? "utf16le" : "latin1";
  const text = bytes.toString(encoding);
  if (!/^[\t\r\n -~]{12}/.test(text)) return encoded;
  const clean = scrubText(text);
  return clean === text ? encoded : Buffer.from(clean, encoding).toString("base64");
}
